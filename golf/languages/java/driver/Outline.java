package golf.driver;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.util.*;
import java.util.regex.Pattern;
import javax.lang.model.element.*;
import javax.lang.model.util.ElementFilter;

/**
 * A function's source as the members of a class, and how to call it from there.
 *
 * <p>The parser decides. Either the code is members already, as `int f(int n){...}` is, or it becomes
 * members when a variable is declared just before its lambda, as in `Step$0 entry$ = n->...`.
 */
class Outline {
    /** With a number after it, this names the interface for one step of a curried call. */
    static final String STEP = "Step$";
    private static final String LAMBDAS_TYPE = STEP + 0;
    private static final String LAMBDAS_NAME = "entry$";
    private static final Set<Character> ENDS_OF_MEMBERS = Set.of(';', '}');
    private static final String STARTS_WITH_A_NAME = "(?s)\\s*[\\w$]+\\s*=.*";

    final String imports;
    private final String source;

    /** What declares a bare lambda's variable, if there is one. */
    String declaration = "";
    /** The place in the source at which the declaration goes. */
    private int split;
    /** The method or the variable to call. It is null if the entry has no function. */
    String target;
    /** What goes before each list of arguments in a call, such as ".apply". */
    String application = "";
    /** The function's lists of parameters, as far as they show. */
    private final List<List<? extends VariableTree>> steps = new ArrayList<>();
    /** Whether the function may return another, whose parameters do not show. */
    private boolean mayCurry;
    boolean mayBeVoid = true;

    /** If no reading of the source parses, this is the error of the one that gets furthest. */
    String error;
    private long placeOfError = -1;

    Outline(String imports, String source, String wanted) throws IOException {
        this.imports = imports;
        this.source = source;
        ClassTree members = parsed();
        if (members == null) chooseBareLambda();
        else chooseMember(members, wanted);
    }

    /** Returns the source, with any declaration put in. */
    String members() {
        return source.substring(0, split) + declaration + source.substring(split) + "\n;";
    }

    /** Returns the fields of a Callee in footer.py. Python counts code points, and Java chars. */
    List<?> asCallee(String result) {
        return List.of(source.codePointCount(0, split), declaration, target, application, result);
    }

    /** Returns the parameters' types as a line of candidates has them, or null if any is not declared. */
    String declaredTypes() {
        if (steps.isEmpty()) return null;
        StringJoiner all = new StringJoiner("|");
        for (List<? extends VariableTree> step : steps) {
            StringJoiner types = new StringJoiner(",");
            for (VariableTree parameter : step) {
                if (parameter.getType() == null) return null;
                types.add(parameter.getType().toString().replace("...", "[]"));
            }
            all.add(types.toString());
        }
        return all.toString();
    }

    /** Whether the function could take so many arguments. This only saves time in compiling. */
    boolean mayTake(List<List<String>> given) {
        if (given.size() < steps.size()) return false;
        if (given.size() > steps.size() && !mayCurry) return false;
        for (int step = 0; step < steps.size(); step++) {
            List<? extends VariableTree> parameters = steps.get(step);
            if (given.get(step).size() != parameters.size() && !hasVarargs(parameters)) return false;
        }
        return true;
    }

    private static boolean hasVarargs(List<? extends VariableTree> parameters) {
        return parameters.toString().contains("...");
    }

    private Unit unit() {
        return new Unit("Outlined", imports + "class Outlined${" + members() + "}");
    }

    /** Returns the class that the members make. If they do not parse, notes why and returns null. */
    private ClassTree parsed() throws IOException {
        Unit unit = unit();
        CompilationUnitTree file = Unit.task(List.of(unit)).parse().iterator().next();
        if (!unit.hasErrors()) {
            error = null;
            return (ClassTree) file.getTypeDecls().get(0);
        }
        long place = unit.errors.get(0).getPosition() - declaration.length();
        if (place > placeOfError) {
            placeOfError = place;
            error = unit.firstError();
        }
        return null;
    }

    /** Tries a declaration at the start, and after each member. A lambda may begin with `name=`. */
    private void chooseBareLambda() throws IOException {
        for (split = 0; split < source.length(); split++) {
            boolean mayStartHere = split == 0 || ENDS_OF_MEMBERS.contains(source.charAt(split - 1));
            if (!mayStartHere) continue;
            declaration = " " + LAMBDAS_TYPE + " ";
            if (!source.substring(split).matches(STARTS_WITH_A_NAME)) declaration += LAMBDAS_NAME + " = ";
            ClassTree members = parsed();
            VariableTree variable = members == null ? null : declaredVariable(members);
            if (variable != null) {
                chooseVariable(variable, ".f");
                return;
            }
        }
    }

    /** Returns the member that our declaration has made, or null if it has landed somewhere else. */
    private static VariableTree declaredVariable(ClassTree members) {
        for (Tree member : members.getMembers()) {
            if (!(member instanceof VariableTree)) continue;
            VariableTree variable = (VariableTree) member;
            if (variable.getType().toString().equals(LAMBDAS_TYPE)) return variable;
        }
        return null;
    }

    /** Chooses a method or a variable, or failing that a method of the last class that has one. */
    private void chooseMember(ClassTree members, String wanted) throws IOException {
        Tree chosen = entryPoint(members, wanted);
        if (chosen instanceof VariableTree) {
            chooseVariable((VariableTree) chosen, "." + abstractMethodOf(functionName(chosen)));
        } else if (chosen instanceof MethodTree) {
            chooseMethod((MethodTree) chosen, "");
        } else {
            for (Tree member : members.getMembers()) {
                if (member instanceof ClassTree) chooseMethodOf((ClassTree) member, wanted);
            }
        }
    }

    private void chooseMethodOf(ClassTree owner, String wanted) {
        Tree chosen = entryPoint(owner, wanted);
        if (!(chosen instanceof MethodTree)) return;
        MethodTree method = (MethodTree) chosen;
        boolean isStatic = method.getModifiers().getFlags().contains(Modifier.STATIC);
        Name name = owner.getSimpleName();
        chooseMethod(method, isStatic ? name + "." : "new " + name + "().");
    }

    private void chooseMethod(MethodTree method, String receiver) {
        target = receiver + method.getName();
        steps.clear();
        steps.add(method.getParameters());
        mayBeVoid = method.getReturnType().toString().equals("void");
    }

    private void chooseVariable(VariableTree variable, String method) {
        Tree body = variable.getInitializer();
        if (!isFunction(body)) return;
        target = variable.getName().toString();
        application = method;
        while (body instanceof LambdaExpressionTree) {
            LambdaExpressionTree lambda = (LambdaExpressionTree) body;
            steps.add(lambda.getParameters());
            body = lambda.getBody();
        }
        mayCurry = body instanceof BlockTree || body instanceof MemberReferenceTree;
        mayBeVoid = mayCurry || body instanceof MethodInvocationTree;
    }

    /** Returns the function that is wanted by name, else the last that no other uses, else the last. */
    private static Tree entryPoint(ClassTree owner, String wanted) {
        Tree named = null;
        Tree unused = null;
        Tree last = null;
        for (Tree member : owner.getMembers()) {
            String name = functionName(member);
            if (name == null || name.equals("<init>")) continue;
            if (name.equals(wanted)) named = member;
            if (!isUsed(name, owner)) unused = member;
            last = member;
        }
        if (named != null) return named;
        return unused != null ? unused : last;
    }

    /** Returns the name of a method with a body, or of a variable with a function, or else null. */
    private static String functionName(Tree member) {
        if (member instanceof MethodTree) {
            MethodTree method = (MethodTree) member;
            if (method.getBody() != null) return method.getName().toString();
        } else if (member instanceof VariableTree) {
            VariableTree variable = (VariableTree) member;
            if (isFunction(variable.getInitializer())) return variable.getName().toString();
        }
        return null;
    }

    private static boolean isFunction(Tree tree) {
        return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree;
    }

    /** Whether another member has `name(` or `name.`, either bare or after `this.`. */
    private static boolean isUsed(String name, ClassTree owner) {
        Pattern use = Pattern.compile("(?<![\\w$.])(this\\.)?" + Pattern.quote(name) + "[.(]");
        for (Tree other : owner.getMembers()) {
            if (!name.equals(functionName(other)) && use.matcher(other.toString()).find()) return true;
        }
        return false;
    }

    /** Returns the name of the one abstract method of the interface that a variable is declared with. */
    private String abstractMethodOf(String variable) throws IOException {
        JavacTask task = Unit.task(List.of(unit()));
        Element outlined = task.analyze().iterator().next();
        for (VariableElement field : ElementFilter.fieldsIn(outlined.getEnclosedElements())) {
            Element type = task.getTypes().asElement(field.asType());
            if (!field.getSimpleName().contentEquals(variable) || !(type instanceof TypeElement)) continue;
            for (Element method : task.getElements().getAllMembers((TypeElement) type)) {
                boolean isAbstract = method.getModifiers().contains(Modifier.ABSTRACT);
                boolean isObjects = method.toString().startsWith("equals("); // as Comparator declares
                if (isAbstract && !isObjects) return method.getSimpleName().toString();
            }
        }
        return "apply";
    }
}
