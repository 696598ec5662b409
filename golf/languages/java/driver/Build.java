package golf.driver;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;
import javax.lang.model.element.*;
import javax.lang.model.util.*;

/**
 * Compiles an entry to entry.jar. Arguments: the entry, its imports, the name that the challenge gives
 * its function, and options for the compiler. The file "members" is the entry without those imports.
 *
 * <p>The file "candidates" has a line for each list of parameter types to try, such as "int,int" or,
 * curried, "int|int". Those after a line "else" are tried only if none before it takes any input.
 * The file "report" gets a program's classes, a function's outline, and the types that compiled.
 */
class Build {
    /** A class that calls the entry with one list of types. It is written as a link's is, `main` and all. */
    static class Caller extends Unit {
        final String types, result;

        Caller(String types, String result, Outline outline) {
            super(Calls.callerFor(types), sourceOf(types, result, outline));
            this.types = types;
            this.result = result;
        }
    }

    public static void main(String[] arguments) throws IOException {
        Path entry = Paths.get(arguments[0]);
        Unit.OPTIONS.addAll(List.of(arguments).subList(3, arguments.length));
        Unit.jar = new ZipOutputStream(Files.newOutputStream(entry.resolveSibling("entry.jar")));
        List<String> program = classesOfProgram(new String(Files.readAllBytes(entry), "UTF-8"));
        List<?> report = program != null ? List.of(program, "", "") : functionReport(
            new Outline(arguments[1], Files.readString(entry.resolveSibling("members")), arguments[2]),
            Files.readAllLines(entry.resolveSibling("candidates")));
        Files.writeString(entry.resolveSibling("report"), Json.answer(report));
        Unit.jar.close();
    }

    static void fail(String message) {
        System.err.println("entry.java: error: " + message.replaceAll("\\s+", " ").replaceAll(" (location:|in) class Caller.*", ""));
        System.exit(1);
    }

    /** The class with the main method, and the file's first. Null unless it is a whole file with a main. */
    static List<String> classesOfProgram(String source) throws IOException {
        Unit unit = new Unit("Main", source);
        JavacTask task = Unit.task(List.of(unit));
        CompilationUnitTree file = task.parse().iterator().next();
        if (!unit.errors.isEmpty() && file.getPackage() != null) fail(unit.firstError());
        if (!unit.errors.isEmpty() || !declaresMain(file)) return null;
        List<ExecutableElement> mains = new ArrayList<>();
        addMains(task.analyze(), mains);
        if (!unit.errors.isEmpty()) fail(unit.firstError());
        if (mains.isEmpty()) return null;
        ExecutableElement main = Collections.max(mains, Comparator.comparing(Build::likenessToClassicMain));
        String name = task.getElements().getBinaryName((TypeElement) main.getEnclosingElement()).toString();
        String first = task.getElements().getBinaryName(firstClass(file, task)).toString();
        task.generate();
        if (!unit.errors.isEmpty()) fail(unit.firstError());
        return List.of(name, first);
    }

    static TypeElement firstClass(CompilationUnitTree file, JavacTask task) {
        Tree first = file.getTypeDecls().stream().filter(ClassTree.class::isInstance).findFirst().get();
        return (TypeElement) Trees.instance(task).getElement(TreePath.getPath(file, first));
    }

    /** The parser has read any Unicode escapes, and left out comments and strings. */
    static boolean declaresMain(CompilationUnitTree file) {
        Boolean found = new TreeScanner<Boolean, Void>() {
            @Override public Boolean visitMethod(MethodTree method, Void unused) {
                return method.getName().contentEquals("main") && "void".equals(String.valueOf(method.getReturnType()));
            }

            @Override public Boolean reduce(Boolean one, Boolean other) {
                return Boolean.TRUE.equals(one) || Boolean.TRUE.equals(other);
            }
        }.scan(file, null);
        return Boolean.TRUE.equals(found);
    }

    static void addMains(Iterable<? extends Element> elements, List<ExecutableElement> mains) {
        for (ExecutableElement method : ElementFilter.methodsIn(elements))
            if (method.toString().matches("(<.*>)?main\\((java.lang.String(\\[]|\\.\\.\\.))?\\)")) mains.add(method);
        for (TypeElement type : ElementFilter.typesIn(elements)) addMains(type.getEnclosedElements(), mains);
    }

    static int likenessToClassicMain(ExecutableElement main) {
        boolean isPublicStatic = main.getModifiers().containsAll(Set.of(Modifier.PUBLIC, Modifier.STATIC));
        return main.getParameters().size() * 2 + (isPublicStatic ? 1 : 0);
    }

    static List<?> functionReport(Outline outline, List<String> candidates) throws IOException {
        if (outline.error != null) fail(outline.error);
        if (outline.target == null) return List.of("", "", "");
        int divide = candidates.indexOf("else");
        Set<String> usual = new LinkedHashSet<>(candidates.subList(0, divide));
        if (outline.declaredTypes() != null) usual.add(outline.declaredTypes());
        List<Caller> tried = new ArrayList<>(), callers = compilable(outline, usual, tried);
        if (callers.stream().allMatch(caller -> caller.types.equals("Void")))
            callers = compilable(outline, candidates.subList(divide + 1, candidates.size()), tried);
        if (callers.isEmpty() && !tried.isEmpty()) fail(likeliestError(tried));
        if (!callers.isEmpty() && !Unit.task(callers).call()) fail(likeliestError(callers));
        List<?> function = List.of(outline.source.codePointCount(0, outline.split), outline.declaration,
            outline.target, outline.application, callers.isEmpty() ? "" : callers.get(0).result);
        return List.of("", function, callers.stream().map(caller -> caller.types));
    }

    /** Those that give a result, or failing that those that give none. */
    static List<Caller> compilable(Outline outline, Collection<String> candidates, List<Caller> tried) throws IOException {
        for (String result : outline.mayBeVoid ? List.of("Object", "void") : List.of("Object")) {
            List<Caller> callers = new ArrayList<>();
            for (String types : candidates)
                if (outline.mayTake(stepsOf(types))) callers.add(new Caller(types, result, outline));
            if (callers.isEmpty()) break;
            Unit.task(callers).analyze();
            tried.addAll(callers);
            callers.removeIf(caller -> !caller.errors.isEmpty());
            if (!callers.isEmpty()) return callers;
        }
        return List.of();
    }

    /** The first error under the types that come closest, passing over the wrong kind of result. */
    static String likeliestError(List<Caller> tried) {
        Comparator<Caller> byKind = Comparator.comparing(caller -> caller.errors.stream()
            .anyMatch(error -> error.getMessage(Locale.ROOT).matches("(?s).*(lambda|functional|applied|void).*")));
        return tried.stream().filter(caller -> !caller.errors.isEmpty())
            .min(byKind.thenComparing(caller -> caller.errors.size())).get().firstError();
    }

    static List<List<String>> stepsOf(String types) {
        List<List<String>> steps = new ArrayList<>();
        for (String step : types.split("\\|", -1))
            steps.add(step.isEmpty() ? List.of() : List.of(step.split(",(?! )")));
        return steps;
    }

    static String sourceOf(String types, String result, Outline outline) {
        List<List<String>> steps = stepsOf(types);
        StringBuilder interfaces = new StringBuilder(), call = new StringBuilder(outline.target);
        List<String> all = new ArrayList<>();
        for (int step = 0; step < steps.size(); step++) {
            StringJoiner values = new StringJoiner(",", "(", ")");
            int first = all.size();
            for (String type : steps.get(step)) {
                values.add("p$" + all.size());
                all.add(type + " p$" + all.size());
            }
            String returns = step + 1 < steps.size() ? Outline.STEP + (step + 1) : result;
            if (!outline.declaration.isEmpty())
                interfaces.append("interface " + Outline.STEP + step + "{" + returns + " f("
                    + String.join(",", all.subList(first, all.size())) + ")throws Throwable;}");
            call.append(outline.application).append(values);
        }
        return outline.imports + "public class " + Calls.callerFor(types) + "{" + interfaces + outline.members()
            + "public static void main(String[] arguments){}"
            + "public " + result + " call$(" + String.join(",", all) + ")throws Throwable{"
            + (result.equals("void") ? "" : "return ") + call + ";}}";
    }
}
