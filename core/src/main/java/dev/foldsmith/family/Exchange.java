package dev.foldsmith.family;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One way to get from a rule to a relative: a change to each instruction that it concerns.
 *
 * @param label how the report names the relative
 * @param expected whether a reviewer would ask for this relative, so that it is worth saying when it is false
 * @param rootOnly whether it changes just the instruction that gives the result
 */
record Exchange(String label, boolean expected, boolean rootOnly, UnaryOperator<Instruction> change) {
    static final Exchange INVERSE = new Exchange("inverted predicate", false, true, Exchange::inverted);
    static final Exchange ALL_INVERTED = new Exchange("all predicates inverted", false, false, Exchange::inverted);
    static final Exchange DUAL = new Exchange(
            "De Morgan's dual",
            true,
            false,
            node -> Logic.of(node).map(both -> both.dual().value()).orElseGet(() -> inverted(node)));
    static final Exchange SIGNED = new Exchange("other signedness", true, false, Exchange::signed);
    static final Exchange MIRRORED = new Exchange("mirrored", true, false, Exchange::mirrored);
    static final Exchange LOGICAL = new Exchange("logical and/or", true, false, node -> inForm(node, true));
    static final Exchange BITWISE = new Exchange("bitwise and/or", true, false, node -> inForm(node, false));

    private static final Exchange MIRRORED_SIGNED =
            new Exchange("mirrored, other signedness", false, false, node -> signed(mirrored(node)));

    /** These give a relative only where the rule's own target follows them. A search for another would find a different fold. */
    private static final List<Exchange> ANALOGIES = List.of(
            ordering("unsigned order for equality", Relation.ULT),
            ordering("signed order for equality", Relation.SLT),
            new Exchange(
                    "quotient and remainder exchanged",
                    false,
                    false,
                    node -> Opcodes.exchanged(node, Opcodes.DIVISION_TWINS)));

    /** InstCombine writes these operations so wherever it can, and a fold that knows only the plain one then misses. */
    private static final List<Exchange> RESPELLINGS = List.of(
            respelling("or disjoint for add", Op.ADD, Op.OR, Flag.DISJOINT),
            respelling("zext nneg for sext", Op.SEXT, Op.ZEXT, Flag.NNEG),
            respelling("uitofp nneg for sitofp", Op.SITOFP, Op.UITOFP, Flag.NNEG));

    /** The exchanges that may apply to a source, those whose relatives matter most first. */
    static List<Exchange> of(Function source) {
        List<Exchange> all = new ArrayList<>(List.of(INVERSE));
        if (source.has(node -> !node.isConstant() && Logic.of(node).isPresent())) {
            all.addAll(List.of(DUAL, LOGICAL, BITWISE));
        }
        all.addAll(List.of(ALL_INVERTED, SIGNED, MIRRORED, MIRRORED_SIGNED));
        for (List<Op> group : Opcodes.CLASSES) {
            for (int i = 0; i < group.size(); i++) {
                for (Op other : group.subList(i + 1, group.size())) {
                    Op one = group.get(i);
                    if (source.has(one) || source.has(other)) {
                        all.add(source.has(one) ? swap(one, other, source.has(other)) : swap(other, one, false));
                    }
                }
            }
        }
        all.addAll(RESPELLINGS);
        all.addAll(ANALOGIES);
        return all;
    }

    /** Whether the source's meaning stays, so that the target may well stay too. */
    boolean respells() {
        return RESPELLINGS.contains(this);
    }

    /** Whether it is worth searching for a target, where the rule's own does not serve. */
    boolean isSearched() {
        return !respells() && !ANALOGIES.contains(this);
    }

    /**
     * The relative that a reviewer would ask for, if there is one: the whole rule under this exchange. Another opcode of a
     * class is only expected where the target has that operation too, and then leaves the conditions alone.
     */
    Optional<Rule> obvious(Rule rule, Function source) {
        boolean whole = this == SIGNED || this == MIRRORED;
        Function target = whole ? everywhere().apply(rule.target()) : running(rule.target());
        boolean follows =
                !target.instructions().stream().allMatch(node -> rule.target().has(node::isLike));
        if (!expected || !(whole || follows || this == LOGICAL)) {
            return Optional.empty();
        }
        List<Value> conditions = whole ? conditions(rule) : rule.conditions();
        return Optional.of(rule.changed(new Pair(source, target, rule.pair().layout()), conditions, rule.binding()));
    }

    /** Changes the instructions that run, and leaves arithmetic on constants alone. */
    Function running(Function function) {
        Value root = function.result().orElse(null);
        return Substitution.each((original, rebuilt) -> rebuilt instanceof Instruction node
                                && !node.isConstant()
                                && (!rootOnly || original.equals(root))
                        ? change.apply(node)
                        : rebuilt)
                .apply(function)
                .withoutDeadCode();
    }

    /** The rule's conditions under this exchange. A fact about a value only follows a change of order. */
    List<Value> conditions(Rule rule) {
        Substitution all = everywhere();
        boolean orders = this == SIGNED || this == MIRRORED || this == MIRRORED_SIGNED;
        return rule.conditions().stream()
                .map(each -> orders || each.isConstant() ? all.apply(each) : each)
                .toList();
    }

    /** Changes arithmetic on constants too. */
    Substitution everywhere() {
        return Substitution.ofInstructions(rootOnly ? UnaryOperator.identity() : change);
    }

    private static Instruction inverted(Instruction node) {
        return node.detail() instanceof Relation relation ? node.withDetail(relation.negated()) : node;
    }

    private static Instruction inForm(Instruction node, boolean logical) {
        return Logic.of(node)
                .filter(both -> both.logical() != logical)
                .map(both -> both.otherForm().value())
                .orElse(node);
    }

    private static Instruction signed(Instruction node) {
        if (node.detail() instanceof Relation relation && !relation.isFloat()) {
            Relation twin = Arrays.stream(Relation.values())
                    .filter(other -> !other.isFloat()
                            && other.isSigned() != relation.isSigned()
                            && other.hasOutcomesWithin(relation)
                            && relation.hasOutcomesWithin(other))
                    .findFirst()
                    .orElse(relation);
            return withExtremes(
                    node.withDetail(twin), (sized, greatest) -> Literal.of(sized.type(), greatest ? -1 : 0));
        } else if (node.op() != Op.GETELEMENTPTR && node.has(Flag.NSW) != node.has(Flag.NUW)) {
            return node.withFlag(Flag.NSW, node.has(Flag.NUW)).withFlag(Flag.NUW, node.has(Flag.NSW));
        }
        return Opcodes.exchanged(node, Opcodes.SIGNED_TWINS);
    }

    private static Instruction mirrored(Instruction node) {
        return node.detail() instanceof Relation relation
                ? withExtremes(
                        node.withDetail(relation.swapped()),
                        (sized, greatest) -> new Value.Sized(
                                greatest ? Value.Sized.Kind.SMIN : Value.Sized.Kind.SMAX, sized.of(), sized.type()))
                : Opcodes.exchanged(node, Opcodes.MIRRORED_TWINS);
    }

    /** Replaces the least and the greatest signed number among a comparison's operands. */
    private static Instruction withExtremes(
            Instruction comparison, BiFunction<Value.Sized, Boolean, Value> replacement) {
        return comparison.withOperands(comparison.operands().stream()
                .map(operand -> operand instanceof Value.Sized sized && sized.kind() != Value.Sized.Kind.WIDTH
                        ? replacement.apply(sized, sized.kind() == Value.Sized.Kind.SMAX)
                        : operand)
                .toList());
    }

    private static Exchange swap(Op present, Op other, boolean both) {
        String label = both
                ? present.keyword() + " and " + other.keyword() + " exchanged"
                : other.keyword() + " for " + present.keyword();
        List<List<Op>> pair = List.of(List.of(present, other));
        return new Exchange(
                label,
                !both && Stream.of(Op.XOR, Op.SHL).noneMatch(List.of(present, other)::contains),
                false,
                node -> isIdiom(node) ? node : Opcodes.exchanged(node, pair));
    }

    /** A complement, a negation and an offset are operations of their own, whatever opcode spells them. */
    private static boolean isIdiom(Instruction node) {
        return Logic.isNot(node)
                || (node.op() == Op.SUB && Logic.is(node.operand(0), 0))
                || (node.op() == Op.ADD && !node.isConstant() && node.operand(1).isConstant());
    }

    private static Exchange ordering(String label, Relation less) {
        return new Exchange(
                label,
                false,
                false,
                node -> (node.detail() == Relation.EQ || node.detail() == Relation.NE)
                                && node.operands().stream().noneMatch(Value::isConstant)
                        ? node.withDetail(node.detail() == Relation.EQ ? less : less.negated())
                        : node);
    }

    private static Exchange respelling(String label, Op plain, Op flagged, Flag flag) {
        return new Exchange(
                label,
                false,
                false,
                node -> node.op() == plain && !Logic.isTruth(node.operand(0))
                        ? Opcodes.as(flagged, node).withFlag(flag, true)
                        : node);
    }
}
