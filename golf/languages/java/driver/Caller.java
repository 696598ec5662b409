package golf.driver;

import java.util.*;

/**
 * The source of a class that holds the entry, and whose method `call$` calls it with one list of
 * types. It has all that a link's class has, `main` included, so that both compile or neither does.
 */
class Caller extends Unit {
    /** Matches what the compiler says where the function does not have such a form at all. */
    private static final String WRONG_KIND = "(?s).*(lambda|functional|applied|void).*";

    final String types;
    final String result;

    Caller(String types, String result, Outline outline) {
        super(Calls.callerFor(types), sourceOf(types, result, outline));
        this.types = types;
        this.result = result;
    }

    /** Whether its errors are about the kind of call or result, and so say little of the entry. */
    boolean isOfTheWrongKind() {
        return errors.stream().anyMatch(error -> error.getMessage(Locale.ROOT).matches(WRONG_KIND));
    }

    /** Returns [[int], [String, int]] for "int|String,int". A comma within a type has a space after. */
    static List<List<String>> stepsOf(String types) {
        List<List<String>> steps = new ArrayList<>();
        for (String step : types.split("\\|", -1)) {
            steps.add(step.isEmpty() ? List.of() : List.of(step.split(",(?! )")));
        }
        return steps;
    }

    private static String sourceOf(String types, String result, Outline outline) {
        List<List<String>> steps = stepsOf(types);
        StringBuilder interfaces = new StringBuilder();
        StringBuilder call = new StringBuilder(outline.target);
        List<String> allParameters = new ArrayList<>();
        for (int step = 0; step < steps.size(); step++) {
            StringJoiner parameters = new StringJoiner(",", "(", ")");
            StringJoiner arguments = new StringJoiner(",", "(", ")");
            for (String type : steps.get(step)) {
                String name = "p$" + allParameters.size();
                allParameters.add(type + " " + name);
                parameters.add(type + " " + name);
                arguments.add(name);
            }
            call.append(outline.application).append(arguments);
            // A bare lambda's type is an interface for each step, whose method returns the next.
            String returns = step + 1 < steps.size() ? Outline.STEP + (step + 1) : result;
            String method = returns + " f" + parameters + "throws Throwable;";
            interfaces.append("interface " + Outline.STEP + step + "{" + method + "}");
        }
        String statement = result.equals("void") ? call + ";" : "return " + call + ";";
        return outline.imports
            + "public class " + Calls.callerFor(types) + "{"
            + (outline.declaration.isEmpty() ? "" : interfaces)
            + outline.members()
            + "public static void main(String[] arguments){}"
            + "public " + result + " call$(" + String.join(",", allParameters) + ")throws Throwable{"
            + statement
            + "}}";
    }
}
