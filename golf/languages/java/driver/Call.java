package golf.driver;

import java.lang.reflect.*;
import java.util.*;

/** One call of a function, read from a line such as ["int|String",-1,[9],["Q"]]. */
class Call {
    private static final int RETURN_VALUE = -1;

    final String types;
    /** The position of the argument in which the answer is left, or else RETURN_VALUE. */
    private final int watched;
    /** The arguments of all its steps in one list, since a caller's method takes them at once. */
    private final List<Object> values = new ArrayList<>();

    Call(String line) {
        Iterator<?> fields = Json.list(line).iterator();
        types = (String) fields.next();
        watched = ((Number) fields.next()).intValue();
        while (fields.hasNext()) values.addAll((List<?>) fields.next());
    }

    /** Makes the call through an instance of the class for its types, and returns the answer in JSON. */
    String answerFrom(Object caller) throws ReflectiveOperationException {
        Method method = Calls.methodOf(caller.getClass(), "call$");
        Type[] parameters = method.getGenericParameterTypes();
        Object[] arguments = new Object[parameters.length]; // an unused parameter's stays null
        for (int index = 0; index < values.size(); index++) {
            arguments[index] = Arguments.as(parameters[index], values.get(index));
        }
        Object result = method.invoke(caller, arguments);
        return Json.encode(watched == RETURN_VALUE ? result : arguments[watched]);
    }
}
