package golf.driver;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.ElementFilter;

/** Compiles an entry that is a whole file with a main method. */
class Program {
    /** Matches main(), main(String[]) and main(String...), as the compiler writes them. */
    private static final String MAIN = "(<.*>)?main\\((java.lang.String(\\[]|\\.\\.\\.))?\\)";

    /**
     * Returns the names of the class with the main method, and of the file's first class.
     * If the source is no program, it compiles nothing and returns no names.
     */
    static List<String> compile(String source) throws IOException {
        Unit unit = new Unit("Main", source);
        JavacTask task = Unit.task(List.of(unit));
        CompilationUnitTree file = task.parse().iterator().next();
        boolean cannotBeAFunction = file.getPackage() != null;
        if (cannotBeAFunction) unit.failIfErrors();
        if (unit.hasErrors() || !declaresMain(file)) return List.of();

        List<ExecutableElement> mains = mainsIn(task.analyze());
        unit.failIfErrors();
        if (mains.isEmpty()) return List.of();
        // The most like the classic main wins: one with a parameter, and then a public static one.
        Comparator<ExecutableElement> byLikeness =
            Comparator.comparing(Program::hasParameter).thenComparing(Program::isPublicStatic);
        Element owner = Collections.max(mains, byLikeness).getEnclosingElement();
        List<String> names = List.of(nameOf(owner, task), nameOf(firstClass(file, task), task));

        task.generate();
        unit.failIfErrors();
        return names;
    }

    /** Asks the parser, which has read any Unicode escapes, and left out comments and strings. */
    private static boolean declaresMain(CompilationUnitTree file) {
        List<MethodTree> mains = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitMethod(MethodTree method, Void unused) {
                boolean isVoid = "void".equals(String.valueOf(method.getReturnType()));
                if (isVoid && method.getName().contentEquals("main")) mains.add(method);
                return null;
            }
        }.scan(file, null);
        return !mains.isEmpty();
    }

    /** Returns the main methods among these, and within those of them that are classes. */
    private static List<ExecutableElement> mainsIn(Iterable<? extends Element> elements) {
        List<ExecutableElement> mains = new ArrayList<>();
        for (ExecutableElement method : ElementFilter.methodsIn(elements)) {
            if (method.toString().matches(MAIN)) mains.add(method);
        }
        for (TypeElement type : ElementFilter.typesIn(elements)) {
            mains.addAll(mainsIn(type.getEnclosedElements()));
        }
        return mains;
    }

    private static boolean hasParameter(ExecutableElement method) {
        return !method.getParameters().isEmpty();
    }

    private static boolean isPublicStatic(ExecutableElement method) {
        return method.getModifiers().containsAll(Set.of(Modifier.PUBLIC, Modifier.STATIC));
    }

    private static Element firstClass(CompilationUnitTree file, JavacTask task) {
        Tree first = file.getTypeDecls().stream().filter(ClassTree.class::isInstance).findFirst().get();
        return Trees.instance(task).getElement(TreePath.getPath(file, first));
    }

    private static String nameOf(Element type, JavacTask task) {
        return task.getElements().getBinaryName((TypeElement) type).toString();
    }
}
