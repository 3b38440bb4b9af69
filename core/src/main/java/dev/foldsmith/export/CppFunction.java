package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One C++ function for the members of a family. It returns the value that replaces an instruction, or null. */
final class CppFunction {
    private static final List<String> TYPES = List.of(
            "CmpPredicate ",
            "Value *",
            "Instruction *",
            "Constant *",
            "const APInt *",
            "const APFloat *",
            "ArrayRef<int> ");

    /** The functions of ValueTracking that InstCombine's own members of the same names hide. */
    private static final Pattern HIDDEN =
            Pattern.compile("\\b(computeKnown\\w+|computeOverflowFor\\w+|isKnownToBeAPowerOfTwo|MaskedValueIsZero)\\(");

    final Home home;

    /** The members that need code of their own. */
    final List<Fold> folds;

    /** The operations at which it can fire. */
    final Set<Op> roots = EnumSet.noneOf(Op.class);

    private final String body;
    private final boolean hasOneExit;

    CppFunction(List<Fold> members, Home home) {
        this.home = home;
        this.folds = uncovered(members, home);
        // The pattern of a logical operation also takes the bitwise one, whose own member must have its turn first.
        List<SharedPattern> patterns = SharedPattern.merged(SharedPattern.of(folds, home)).stream()
                .sorted(Comparator.comparing(
                        each -> each.common.lines.getFirst().text().contains("m_Logical")))
                .toList();
        folds.forEach(
                fold -> roots.addAll(matchers(fold, home).of(fold.root, false).roots()));
        this.hasOneExit = patterns.size() == 1 && patterns.getFirst().branches.isEmpty();

        Map<String, String> declarations = new LinkedHashMap<>();
        patterns.forEach(pattern -> declarations.putAll(pattern.declarations));
        boolean agree = patterns.stream()
                .allMatch(pattern -> declarations.entrySet().containsAll(pattern.declarations.entrySet()));
        String code = patterns.size() == 1
                ? patterns.getFirst().common.returningEarly(patterns.getFirst().branches)
                : patterns.stream()
                        .map(pattern -> block(pattern, agree))
                        .collect(joining("\n", "\n", "\nreturn nullptr;\n"));

        Code opening = new Code();
        opening.declare("LLVMContext &", "Ctx", home == Home.INSTSIMPLIFY ? "Op0->getContext()" : "I.getContext()");
        Map<String, String> helpers = new LinkedHashMap<>();
        patterns.forEach(pattern -> helpers.putAll(pattern.helpers));
        helpers.forEach((name, lambda) -> opening.declare("auto ", name, lambda));
        String first = opening.pruned(code).nested("");
        this.body = (first.isEmpty() ? "" : first + "\n") + (agree ? declared(declarations) : "") + code;
    }

    private CppFunction(CppFunction other, String body) {
        this.home = other.home;
        this.folds = other.folds;
        this.roots.addAll(other.roots);
        this.hasOneExit = other.hasOneExit;
        this.body = body;
    }

    /** The same for results that are all new comparisons, which it leaves to its caller to insert. */
    CppFunction returningNewComparison() {
        return new CppFunction(
                this,
                body.replace("return Builder.CreateICmp(", "return new ICmpInst(")
                        .replaceAll("return Builder\\.CreateICmp(\\w+)\\(", "return new ICmpInst(ICmpInst::ICMP_$1, "));
    }

    boolean needsCombiner() {
        return mentions("shouldChangeType") || mentions("addToWorklist");
    }

    static Matchers matchers(Fold fold, Home home) {
        return new Matchers(fold, new Names(fold, home, List.of(), new Ballot()));
    }

    /** A member that only spells another's source differently, as with {@code or disjoint}, is left to that one's matchers. */
    private static List<Fold> uncovered(List<Fold> members, Home home) {
        List<Fold> kept = new ArrayList<>(members);
        for (Fold member : members.reversed()) {
            if (kept.stream()
                    .anyMatch(other -> other != member
                            && other.conditions().equals(member.conditions())
                            && (other.proved().everyWidth() || other.proved().equals(member.proved()))
                            && other.rule.widthConditions().equals(member.rule.widthConditions())
                            && matchers(other, home).covers(other.root, member.root))) {
                kept.remove(member);
            }
        }
        return List.copyOf(kept);
    }

    private static String block(SharedPattern pattern, boolean declared) {
        String code = pattern.common.scoped(pattern.branches.stripLeading());
        return (pattern.branches.isEmpty()
                        ? SharedPattern.summary(
                                pattern.members.stream()
                                        .map(member -> member.fold)
                                        .toList(),
                                "// ")
                        : "")
                + (declared ? code : "{\n" + declared(pattern.declarations) + code + "}\n");
    }

    private static String declared(Map<String, String> variables) {
        return TYPES.stream()
                .filter(variables::containsValue)
                .map(type -> variables.keySet().stream()
                        .filter(name -> type.equals(variables.get(name)))
                        .collect(joining(type.endsWith("*") ? ", *" : ", ", type, ";\n")))
                .collect(joining());
    }

    boolean mentions(String name) {
        return Code.mentions(body, name);
    }

    /** The function, under a comment with its pattern. The opening is its first statements, if any. */
    String define(String signature, String opening) {
        String comment = hasOneExit
                ? SharedPattern.summary(folds, "/// ")
                : "/// Fold " + folds.getFirst().summary() + ", and related patterns.\n";
        String ownClass = signature.replaceFirst(".*?\\((\\w+) &I\\b.*", "cast<$1>(I)");
        String code =
                signature.contains("InstCombinerImpl::") ? HIDDEN.matcher(body).replaceAll("llvm::$0") : body;
        return comment + signature + " {\n" + opening + code.replace(ownClass, "I") + "}\n";
    }

    /** As a plugin has it, which any visitor can call too. */
    String standalone(String name) {
        return define("static Value *" + name + "(Instruction &I, IRBuilderBase &Builder, const SimplifyQuery &Q)", "");
    }
}
