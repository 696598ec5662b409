import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.tools.*;

/**
 * Compiles a Java entry and the driver. Arguments: the entry, Driver.java, then lists of parameter
 * types to try, such as "int,int,int" or, curried, "int|int|int".
 *
 * <p>A program's main class goes in the file "main". For a function, the file "signatures" gets a
 * line for each list of types that compiles: the types, the class that calls it that way, the
 * method's name or "lambda", and "Object" or "void".
 */
class Build {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final Pattern IMPORTS = Pattern.compile("(\\s*import\\s[^;]*;)*");
    static final Pattern CLASS = Pattern.compile("\\b(?:class|interface|enum)\\s+([\\w$]+)");
    static final Pattern METHOD = Pattern.compile("([\\w$]+)\\s*\\([^()]*\\)\\s*(?:throws[^{]*)?\\{");
    static final Pattern LAMBDA = Pattern.compile("\\s*(?:[\\w$]+|\\([^()]*\\))\\s*(?:->|::)");

    static class Unit extends SimpleJavaFileObject {
        final String name, types, text;
        String handle = "";

        Unit(String name, String types, String text) {
            super(URI.create("entry:///" + name + ".java"), Kind.SOURCE);
            this.name = name;
            this.types = types;
            this.text = text;
        }

        public CharSequence getCharContent(boolean lenient) { return text; }

        public boolean isNameCompatible(String simpleName, Kind kind) { return kind == Kind.SOURCE; }
    }

    public static void main(String[] arguments) throws IOException {
        if (JAVAC == null) fail("this Java has no compiler; install a JDK");
        Path entry = Paths.get(arguments[0]), folder = entry.getParent();
        String source = read(entry);
        boolean isProgram = Pattern.compile("\\bvoid\\s+main\\s*\\(").matcher(source).find();
        List<Unit> units = new ArrayList<>();
        if (isProgram) units.add(new Unit("entry", "", source));
        else for (int i = 2; i < arguments.length; i++) addCallers(units, source, arguments[i]);
        units = compilable(units, folder);
        List<String> lines = new ArrayList<>();
        for (Unit unit : units) lines.add(isProgram ? mainClass(source) : unit.types + " " + unit.name + " " + unit.handle);
        units.add(new Unit("Driver", "", read(Paths.get(arguments[1]))));
        if (!task(units, folder, null).call()) System.exit(1);
        Files.write(folder.resolve(isProgram ? "main" : "signatures"), lines);
    }

    static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    static void fail(String message) {
        System.err.println("entry.java: error: " + message.replaceAll("\\s+", " "));
        System.exit(1);
    }

    static String mainClass(String source) {
        String name = "entry", outline = topLevel(source.substring(0, source.indexOf("main")));
        for (Matcher found = CLASS.matcher(outline); found.find(); ) name = found.group(1);
        return name;
    }

    /** The source without literals, and with only the braces of each outermost block. */
    static String topLevel(String source) {
        StringBuilder outline = new StringBuilder();
        int depth = 0;
        for (char c : source.replaceAll("\"(\\\\.|[^\"\\\\])*+\"|'\\\\?.'", "0").toCharArray()) {
            if (c == '}') depth--;
            if (depth == 0) outline.append(c);
            if (c == '{') depth++;
        }
        return outline.toString();
    }

    /** Two classes that call the entry with these types: one for a result, one for void. */
    static void addCallers(List<Unit> units, String source, String types) {
        Matcher imports = IMPORTS.matcher(source);
        imports.lookingAt();
        String body = source.substring(imports.end()), method = null;
        if (!LAMBDA.matcher(body).lookingAt())
            for (Matcher found = METHOD.matcher(topLevel(body)); found.find(); ) method = found.group(1);
        String[] steps = types.split("\\|");
        if (method != null && steps.length > 1) return;
        for (String result : new String[] {"Object", "void"}) {
            String name = "Caller" + units.size();
            StringBuilder interfaces = new StringBuilder(), call = new StringBuilder();
            int count = 0;
            for (int step = 0; step < steps.length; step++) {
                StringJoiner parameters = new StringJoiner(","), values = new StringJoiner(",");
                for (String type : steps[step].split(",")) {
                    parameters.add(type + " p" + count);
                    values.add("(" + type + ")given$[" + count++ + "]");
                }
                String returns = step + 1 < steps.length ? "Step" + (step + 1) : result;
                interfaces.append("interface Step" + step + "{" + returns + " f(" + parameters + ")throws Throwable;}");
                call.append((method == null ? ".f(" : "(") + values + ")");
            }
            String invocation = (method == null ? "entry$" : method) + call;
            units.add(new Unit(name, types, imports.group()
                + "public class " + name + " implements Driver.Callable{" + interfaces
                + (method == null ? "Step0 entry$=" + body + "\n;" : body + "\n")
                + "public Object call$(Object[]given$)throws Throwable{"
                + (result.equals("void") ? invocation + ";return null;" : "return " + invocation + ";")
                + "}}"));
            units.get(units.size() - 1).handle = (method == null ? "lambda " : method + " ") + result;
        }
    }

    /** The units without errors, the first for each list of types. */
    static List<Unit> compilable(List<Unit> units, Path folder) throws IOException {
        List<Unit> all = new ArrayList<>(units);
        all.add(new Unit("Driver", "", "class Driver{interface Callable{Object call$(Object[]a)throws Throwable;}}"));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        task(all, folder, diagnostics).analyze();
        Map<JavaFileObject, List<String>> errors = new HashMap<>();
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics())
            if (found.getKind() == Diagnostic.Kind.ERROR)
                errors.computeIfAbsent(found.getSource(), unit -> new ArrayList<>()).add(found.getMessage(null));
        Map<String, Unit> clean = new LinkedHashMap<>();
        for (Unit unit : units) if (!errors.containsKey(unit)) clean.putIfAbsent(unit.types, unit);
        if (clean.isEmpty()) fail(likeliest(units, errors));
        return new ArrayList<>(clean.values());
    }

    /** The first error under the types that come closest, passing over the wrong number of them. */
    static String likeliest(List<Unit> units, Map<JavaFileObject, List<String>> errors) {
        return units.stream().map(errors::get)
            .min(Comparator.comparing((List<String> messages) ->
                    messages.stream().anyMatch(message -> message.matches("(?s).*(lambda|functional|applied).*")))
                .thenComparing(List::size))
            .get().get(0);
    }

    static JavacTask task(List<Unit> units, Path folder, DiagnosticListener<JavaFileObject> listener) {
        // Inline concatenation is much quicker to load afresh, and means the same.
        List<String> options = List.of("-d", folder.toString(), "-nowarn", "-proc:none", "-Xmaxerrs", "100000",
            "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");
        return (JavacTask) JAVAC.getTask(null, null, listener, options, null, units);
    }
}
