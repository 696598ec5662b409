package golf.driver;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.ElementFilter;

/**
 * A function's source as the members of a class, and how to call it from there. The parser decides:
 * the code is members, or it becomes members when a variable is declared just before its lambda.
 */
class Outline {
    static final String OPENING = "class Outlined${", VARIABLE = "entry$", STEP = "Step$";

    final String source, imports;
    /** Where `declaration` goes. */
    int split;
    String declaration = "";
    /** A call is the target, then for each list of arguments the application and that list. */
    String target, application = "";
    /** Its lists of parameters, as far as they show. */
    List<List<? extends VariableTree>> steps = new ArrayList<>();
    boolean mayBeVoid = true, mayCurry;
    /** Of the readings that do not parse, the one that gets furthest. */
    String error;
    private long furthest = -1;

    Outline(String imports, String source, String wanted) throws IOException {
        this.imports = imports;
        this.source = source;
        ClassTree members = parsed();
        if (members != null) chooseMember(members, wanted);
        else chooseExpression();
    }

    String members() { return source.substring(0, split) + declaration + source.substring(split) + "\n;"; }

    private Unit unit() { return new Unit("Outlined", imports + OPENING + members() + "}"); }

    private ClassTree parsed() throws IOException {
        Unit unit = unit();
        List<? extends Tree> types = Unit.task(List.of(unit)).parse().iterator().next().getTypeDecls();
        if (unit.errors.isEmpty()) {
            error = null;
            return (ClassTree) types.get(0);
        }
        long place = unit.errors.get(0).getPosition() - declaration.length();
        if (place > furthest) {
            furthest = place;
            error = unit.firstError();
        }
        return null;
    }

    /** An expression comes first, or after a member. It may begin with its name and `=`. */
    private void chooseExpression() throws IOException {
        for (; split < source.length(); split++) {
            if (split > 0 && ";}".indexOf(source.charAt(split - 1)) < 0) continue;
            boolean isNamed = source.substring(split).matches("(?s)\\s*[\\w$]+\\s*=.*");
            declaration = " " + STEP + "0 " + (isNamed ? "" : VARIABLE + " = ");
            ClassTree members = parsed();
            for (Tree member : members == null ? List.<Tree>of() : members.getMembers())
                if (member instanceof VariableTree && ((VariableTree) member).getType().toString().equals(STEP + 0)) {
                    chooseVariable((VariableTree) member, ".f");
                    return;
                }
        }
    }

    private void chooseVariable(VariableTree variable, String method) {
        Tree body = variable.getInitializer();
        if (!isFunction(body)) return;
        target = variable.getName().toString();
        application = method;
        for (; body instanceof LambdaExpressionTree; body = ((LambdaExpressionTree) body).getBody())
            steps.add(((LambdaExpressionTree) body).getParameters());
        mayCurry = body instanceof BlockTree || body instanceof MemberReferenceTree;
        mayBeVoid = mayCurry || body instanceof MethodInvocationTree;
    }

    private static boolean isFunction(Tree tree) {
        return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree;
    }

    private static String nameOf(Tree member) {
        if (member instanceof MethodTree)
            return ((MethodTree) member).getBody() == null ? null : ((MethodTree) member).getName().toString();
        boolean holdsFunction = member instanceof VariableTree && isFunction(((VariableTree) member).getInitializer());
        return holdsFunction ? ((VariableTree) member).getName().toString() : null;
    }

    private static boolean isUsed(String name, ClassTree owner) {
        String use = "(?s).*(?<![\\w$.])(this\\.)?\\Q" + name + "\\E[.(].*";
        return owner.getMembers().stream().anyMatch(other -> !name.equals(nameOf(other)) && other.toString().matches(use));
    }

    /** The one that is wanted by name, else the last that no other uses, else the last. */
    private static Tree entryPoint(ClassTree owner, String wanted) {
        Tree best = null;
        int bestRank = 0;
        for (Tree member : owner.getMembers()) {
            String name = nameOf(member);
            if (name == null || name.equals("<init>")) continue;
            int rank = name.equals(wanted) ? 2 : isUsed(name, owner) ? 0 : 1;
            if (rank >= bestRank) {
                best = member;
                bestRank = rank;
            }
        }
        return best;
    }

    private void chooseMember(ClassTree members, String wanted) throws IOException {
        Tree chosen = entryPoint(members, wanted);
        if (chosen instanceof VariableTree) chooseVariable((VariableTree) chosen, "." + methodOf(nameOf(chosen)));
        else if (chosen != null) chooseMethod((MethodTree) chosen, null);
        else for (Tree member : members.getMembers())
            if (member instanceof ClassTree && (chosen = entryPoint((ClassTree) member, wanted)) instanceof MethodTree)
                chooseMethod((MethodTree) chosen, (ClassTree) member);
    }

    private void chooseMethod(MethodTree method, ClassTree owner) {
        boolean isStatic = method.getModifiers().getFlags().contains(Modifier.STATIC);
        String name = owner == null ? "" : owner.getSimpleName().toString();
        target = (owner == null ? "" : isStatic ? name + "." : "new " + name + "().") + method.getName();
        steps = List.of(method.getParameters());
        mayBeVoid = method.getReturnType().toString().equals("void");
    }

    /** The one abstract method of the interface that a variable is declared with. */
    private String methodOf(String variable) throws IOException {
        JavacTask task = Unit.task(List.of(unit()));
        for (VariableElement field : ElementFilter.fieldsIn(task.analyze().iterator().next().getEnclosedElements())) {
            Element type = task.getTypes().asElement(field.asType());
            if (!field.getSimpleName().contentEquals(variable) || !(type instanceof TypeElement)) continue;
            for (Element method : task.getElements().getAllMembers((TypeElement) type))
                if (method.getModifiers().contains(Modifier.ABSTRACT) && !method.toString().startsWith("equals("))
                    return method.getSimpleName().toString();
        }
        return "apply";
    }

    /** Its parameter types as `types`, or null if any is left to be inferred. */
    String declaredTypes() {
        StringJoiner all = new StringJoiner("|");
        for (List<? extends VariableTree> step : steps) {
            StringJoiner types = new StringJoiner(",");
            for (VariableTree parameter : step) {
                if (parameter.getType() == null) return null;
                types.add(parameter.getType().toString().replace("...", "[]"));
            }
            all.add(types.toString());
        }
        return steps.isEmpty() ? null : all.toString();
    }

    /** Only to save compiling what has the wrong number of parameters. */
    boolean mayTake(List<List<String>> given) {
        if (given.size() < steps.size() || given.size() > steps.size() && !mayCurry) return false;
        for (int step = 0; step < steps.size(); step++)
            if (given.get(step).size() != steps.get(step).size() && !steps.get(step).toString().contains("..."))
                return false;
        return true;
    }
}
