package dev.foldsmith.export;

import static dev.foldsmith.export.Expression.operator;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.rewrite.Step;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Prints the steps about who else uses a matched instruction. */
final class UseCode {
    /** The instructions that must have no user outside the match. */
    final Set<Instruction> exclusive = new HashSet<>();

    private final Fold fold;
    private final Names names;
    private final Code code;

    UseCode(Fold fold, Names names, Code code) {
        this.fold = fold;
        this.names = names;
        this.code = code;
    }

    void oneUse(Collection<Instruction> nodes) {
        if (isAssumed(nodes)) {
            throw Fold.lacking("a freeze or a float operation that an assume reads");
        }
        inner(nodes).forEach(this::requireUnshared);
    }

    /** Where the source reads the instruction once, the pattern checks that. */
    private void requireUnshared(Instruction node) {
        exclusive.add(node);
        if (names.isDeferred(node)) {
            code.require(unshared(List.of(node)));
        }
    }

    void choice(Step.Choice choice) {
        if (choice.node() == fold.root || choice.node().isConstant()) {
            return;
        }
        Expression local = operator(names.as("Instruction", choice.node()) + "getParent() == I.getParent()");
        String reason =
                "No other user may see which result the " + choice.node().op().keyword() + " chose.";
        if (choice.always()) {
            oneUse(choice.readers());
            code.require(local, reason);
            return;
        }
        Expression exact = lacks(choice.flags(), choice.node());
        code.require(
                isAssumed(choice.readers())
                        ? exact
                        : Expression.any(List.of(exact, Expression.all(List.of(local, unshared(choice.readers()))))),
                reason);
    }

    /** Whether a match has none of the flags, and no {@code !fpmath}. */
    private Expression lacks(Set<Flag> flags, Instruction node) {
        String name = flags.stream()
                .filter(flag -> !Flag.APPROXIMATE.contains(flag))
                .map(flag -> "Without" + flag.name())
                .collect(joining("", "IsExact", ""));
        String tests = flags.stream()
                .map(flag -> "!Op->" + FlagCode.getter(flag) + " && ")
                .collect(joining());
        String lambda = "[](Instruction *Op) { return " + tests + "!Op->hasMetadata(LLVMContext::MD_fpmath); }";
        return names.helper(flags.isEmpty() ? "LacksFPMath" : name, lambda, Expression.of(names.instruction(node)));
    }

    /** Enough instructions must die. One without which too few would is required, and the others are counted. */
    void pays(Step.Pays step) {
        List<Instruction> mortal = mortal();
        long needed = needed(step);
        for (Instruction node : inner(mortal)) {
            if (!paysDespite(List.of(node), step)
                    || !Collections.disjoint(Fold.running(List.of(node)), step.dying())
                    || (names.home == Home.INSTCOMBINE && fold.consumed().contains(node))) {
                requireUnshared(node);
            }
        }
        List<Instruction> open =
                inner(mortal).stream().filter(node -> !exclusive.contains(node)).toList();
        long missing = needed - (mortal.size() - open.size());
        List<Expression> dying = open.stream()
                .map(node -> unshared(open.stream()
                        .filter(user -> Fold.running(List.of(user)).contains(node))
                        .toList()))
                .toList();
        if (missing == 1) {
            code.require(Expression.any(open.stream()
                    .filter(node ->
                            open.stream().noneMatch(user -> user.operands().contains(node)))
                    .map(node -> unshared(List.of(node)))
                    .toList()));
        } else if (missing > 0) {
            code.require(
                    operator(
                            String.join(" + ", Collections.nCopies(open.size(), "%s")) + " >= " + missing,
                            dying.toArray(Expression[]::new)),
                    "The fold must not add instructions.");
        }
    }

    boolean paysDespite(List<Instruction> shared, Step.Pays step) {
        List<Instruction> alive = Fold.running(shared);
        return mortal().stream().filter(each -> !alive.contains(each)).count() >= needed(step);
    }

    private List<Instruction> mortal() {
        return fold.nodes.stream()
                .filter(each -> each.op() != Op.FREEZE && !fold.kept.contains(each))
                .toList();
    }

    private long needed(Step.Pays step) {
        long created =
                fold.created().stream().filter(each -> each.op() != Op.FREEZE).count();
        return Math.min(mortal().size(), created - step.growth());
    }

    private boolean isAssumed(Collection<Instruction> nodes) {
        return fold.source.assumes().stream().anyMatch(assume -> nodes.contains(assume.operand(0)));
    }

    private List<Instruction> inner(Collection<Instruction> nodes) {
        return fold.nodes.stream()
                .filter(node -> node != fold.root && nodes.contains(node))
                .toList();
    }

    private Expression unshared(Collection<Instruction> nodes) {
        return Expression.all(inner(nodes).stream()
                .map(node -> Expression.of(names.of(node)
                        + (fold.users(node).size() == 1
                                ? "->hasOneUse()"
                                : "->hasNUses(" + fold.users(node).size() + ")")))
                .toList());
    }
}
