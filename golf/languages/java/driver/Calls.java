package golf.driver;

import java.io.*;
import java.lang.reflect.*;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/** Calling a function and replying, under the driver or in a real process. */
public class Calls {
    static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    static String mark;

    static void reply(String status) throws IOException {
        STDOUT.write((mark + ":" + status + mark + ";").getBytes(StandardCharsets.UTF_8));
    }

    /** The name of the class that calls the entry with these types. */
    static String callerFor(String types) { return "Caller$" + new BigInteger(1, types.getBytes()).toString(36); }

    static Method methodOf(Class<?> owner, String name) {
        Method found = null;
        for (Method method : owner.getDeclaredMethods())
            if (method.getName().equals(name) && (found == null || method.getParameterCount() > 0)) found = method;
        found.setAccessible(true);
        return found;
    }

    /** The encoded answer to a call, which is [types, watched, arguments...]. */
    static String answer(Object caller, List<?> call) throws ReflectiveOperationException {
        Method method = methodOf(caller.getClass(), "call$");
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        int count = 0, watched = ((Number) call.get(1)).intValue();
        for (Object step : call.subList(2, call.size()))
            for (Object value : (List<?>) step) arguments[count] = Arguments.as(types[count++], value);
        Object result = method.invoke(caller, arguments);
        return Json.answer(watched < 0 ? result : arguments[watched]);
    }

    /** A real process. Its argument is a file with a line for the mark, then one for each call. */
    public static void main(String[] arguments) throws Throwable {
        List<String> lines = Files.readAllLines(Paths.get(arguments[0]));
        mark = lines.get(0);
        String types = (String) Json.list(lines.get(1)).get(0);
        try {
            Object caller = Class.forName(callerFor(types)).getConstructor().newInstance();
            System.out.flush();
            reply("r");
            for (String line : lines.subList(1, lines.size())) {
                String answer = answer(caller, Json.list(line));
                System.out.flush();
                reply("v" + answer);
            }
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }
}
