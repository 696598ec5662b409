package golf.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import java.util.zip.ZipOutputStream;

/**
 * Compiles an entry to entry.jar, and reports what it is. All the files lie beside the entry.
 *
 * <p>The arguments are the entry, its imports, the name that the challenge gives its function, and
 * any options for the compiler. The file "members" is the entry without those imports.
 *
 * <p>The file "candidates" has a line for each list of parameter types to try, such as "int,int" or,
 * curried, "int|int". Those after a line "else" are tried only if none before it takes any input.
 *
 * <p>The file "report" gets three lists in JSON, of which any may be empty: a program's classes, a
 * function's outline, and the types with which that function compiles.
 */
class Build {
    private static final String BEFORE_THE_RARE = "else";
    private static final String UNUSED_PARAMETER = "Void";

    public static void main(String[] arguments) throws IOException {
        Path entry = Paths.get(arguments[0]);
        String imports = arguments[1];
        String wanted = arguments[2];
        Unit.OPTIONS.addAll(List.of(arguments).subList(3, arguments.length));
        Unit.jar = new ZipOutputStream(Files.newOutputStream(entry.resolveSibling("entry.jar")));

        List<String> classes = Program.compile(new String(Files.readAllBytes(entry), UTF_8));
        List<?> report = List.of(classes, List.of(), List.of());
        if (classes.isEmpty()) {
            String members = Files.readString(entry.resolveSibling("members"));
            List<String> candidates = Files.readAllLines(entry.resolveSibling("candidates"));
            report = compileFunction(new Outline(imports, members, wanted), candidates);
        }
        Files.writeString(entry.resolveSibling("report"), Json.encode(report));
        Unit.jar.close();
    }

    /** Compiles a caller for each list of types that the function can have, and returns the report. */
    private static List<?> compileFunction(Outline outline, List<String> candidates) throws IOException {
        if (outline.error != null) Unit.fail(outline.error);
        if (outline.target == null) return List.of(List.of(), List.of(), List.of());

        int divide = candidates.indexOf(BEFORE_THE_RARE);
        Set<String> usual = new LinkedHashSet<>(candidates.subList(0, divide));
        List<String> rare = candidates.subList(divide + 1, candidates.size());
        if (outline.declaredTypes() != null) usual.add(outline.declaredTypes());

        List<Caller> tried = new ArrayList<>();
        List<Caller> callers = compilable(outline, usual, tried);
        boolean takesNoInput = callers.stream().allMatch(caller -> caller.types.equals(UNUSED_PARAMETER));
        if (takesNoInput) callers = compilable(outline, rare, tried);

        if (callers.isEmpty()) {
            if (!tried.isEmpty()) Unit.fail(likeliestError(tried));
            return List.of(List.of(), outline.asCallee(""), List.of());
        }
        boolean isWritten = Unit.task(callers).call();
        if (!isWritten) Unit.fail(likeliestError(callers));
        String result = callers.get(0).result;
        return List.of(List.of(), outline.asCallee(result), callers.stream().map(caller -> caller.types));
    }

    /**
     * Returns the callers that compile with a result, or failing that those that compile with none.
     * Every caller that is tried is added to `tried`.
     */
    private static List<Caller> compilable(Outline outline, Collection<String> candidates, List<Caller> tried)
            throws IOException {
        List<String> results = outline.mayBeVoid ? List.of("Object", "void") : List.of("Object");
        for (String result : results) {
            List<Caller> callers = new ArrayList<>();
            for (String types : candidates) {
                if (outline.mayTake(Caller.stepsOf(types))) callers.add(new Caller(types, result, outline));
            }
            if (callers.isEmpty()) break;
            Unit.task(callers).analyze();
            tried.addAll(callers);
            callers.removeIf(Caller::hasErrors);
            if (!callers.isEmpty()) return callers;
        }
        return List.of();
    }

    /** Returns the first error of the caller that comes closest to compiling. */
    private static String likeliestError(List<Caller> tried) {
        Comparator<Caller> byCloseness =
            Comparator.comparing(Caller::isOfTheWrongKind).thenComparing(caller -> caller.errors.size());
        return tried.stream().filter(Caller::hasErrors).min(byCloseness).get().firstError();
    }
}
