package dev.foldsmith.family;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The form in which InstCombine would leave a source. A relative in any other form would never fire there. */
public final class Canonical {
    private Canonical() {}

    /** Whether no instruction is one that InstCombine rewrites on sight, unless the model, a user's own source, has its like. */
    public static boolean holds(Function source, Function model) {
        return !isIdler(source, model) && !source.has(node -> step(node) != 0 && !model.has(node::isLike));
    }

    /** Whether it has an idle instruction of a kind that is not idle in the model. */
    static boolean isIdler(Function function, Function model) {
        return function.has(node -> isIdle(node) && !model.has(other -> other.isLike(node) && isIdle(other)));
    }

    /** Whether a literal operand decides the instruction, or makes it another one. */
    private static boolean isIdle(Instruction node) {
        if (node.operands().size() != 2 || node.isConstant()) {
            return false;
        }
        Value right = node.operand(1);
        return switch (node.op()) {
            case AND, OR -> Logic.is(right, 0) || Logic.is(right, -1);
            case ADD, SUB, XOR, SHL, LSHR, ASHR ->
                Logic.is(right, 0) || (node.op() == Op.ASHR && Logic.is(node.operand(0), -1));
            case UMIN, UMAX -> Logic.is(right, 0) || Logic.is(right, -1);
            case ICMP ->
                node.relation().less() != node.relation().greater()
                        && (Logic.isTruth(right)
                                || (node.relation().isSigned()
                                        ? right instanceof Value.Sized sized && sized.kind() != Value.Sized.Kind.WIDTH
                                        : Logic.is(right, 0) || Logic.is(right, -1)));
            default -> false;
        };
    }

    /** What a comparison's constant gains when its predicate becomes strict, as {@code x <= C} is {@code x < C + 1}. Else 0. */
    private static int step(Instruction node) {
        if (node.op() != Op.ICMP
                || node.isConstant()
                || !node.operand(1).isConstant()
                || !node.operand(1).type().isInteger()) {
            return 0;
        }
        Relation relation = node.relation();
        return !relation.equal() ? 0 : relation.less() ? 1 : relation.greater() ? -1 : 0;
    }

    private static Instruction strict(Instruction node) {
        return step(node) == 0
                ? node
                : Instruction.compare(
                        node.relation().negated().swapped(),
                        node.operand(0),
                        Offsets.plus(node.operand(1), step(node)));
    }

    /**
     * Ways to write the rule with strict comparisons, the plainest first. Each is a guess that must be tested. The bound
     * {@code C + 1} takes the name {@code C}, the conditions may or may not need to follow, and the one bound that wraps
     * may have to be left out. In each, the instance's constants mean what they meant.
     */
    static List<Rule> forms(Rule rule) {
        Map<Value, Value> former = new HashMap<>();
        Map<String, Literal> binding = new HashMap<>(rule.binding());
        List<Value> guards = new ArrayList<>();
        for (Instruction node : rule.source().instructions(each -> step(each) != 0)) {
            if (node.operand(1) instanceof Variable bound
                    && former.putIfAbsent(bound, Offsets.plus(bound, -step(node))) == null) {
                binding.computeIfPresent(bound.name(), (_, value) -> (Literal) Offsets.plus(value, step(node)));
                guards.add(Instruction.compare(Relation.NE, bound, wrapped(node)));
            }
        }
        Substitution renaming = new Substitution(former, type -> type, (_, value) -> Offsets.gathered(value));
        Function source = Substitution.ofInstructions(Canonical::strict).apply(renamed(rule.source(), renaming));
        Function target = renamed(rule.target(), renaming);
        Function strictTarget = Substitution.ofInstructions(node -> isFreeToTighten(node) ? strict(node) : node)
                .apply(target);
        List<Value> moved = renaming.apply(rule.conditions());
        List<Value> absorbed = moved.stream().map(Offsets::absorbed).toList();
        List<List<Value>> preconditions = former.isEmpty()
                ? List.of(rule.conditions())
                : Stream.of(
                                rule.conditions(),
                                absorbed,
                                moved,
                                concat(rule.conditions(), guards),
                                concat(absorbed, guards),
                                concat(moved, guards))
                        .distinct()
                        .toList();
        return Stream.of(strictTarget, target)
                .distinct()
                .flatMap(each -> preconditions.stream()
                        .map(conditions ->
                                rule.changed(new Pair(source, each, rule.pair().layout()), conditions, binding)))
                .toList();
    }

    /** The rule with strict comparisons on both sides, for one whose constants are yet to be learned. */
    static Rule forLearning(Rule rule) {
        Rule form = forms(rule).getFirst();
        return form.withPair(form.pair()
                .withTarget(Substitution.ofInstructions(Canonical::strict).apply(form.target())));
    }

    private static Function renamed(Function function, Substitution renaming) {
        return renaming.apply(function).withParameters(function.parameters());
    }

    /** Whether the strict bound is no longer to write. */
    private static boolean isFreeToTighten(Instruction node) {
        return step(node) != 0 && (node.operand(1) instanceof Literal || Offsets.offsetOf(node.operand(1)) != 0);
    }

    /** The strict bound that no bound of this comparison becomes without wrapping. */
    private static Value wrapped(Instruction comparison) {
        Type type = comparison.operand(1).type();
        boolean upper = step(comparison) > 0;
        return comparison.relation().isSigned()
                ? new Value.Sized(upper ? Value.Sized.Kind.SMIN : Value.Sized.Kind.SMAX, type, type)
                : Literal.of(type, upper ? 0 : -1);
    }

    private static List<Value> concat(List<Value> first, List<Value> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
