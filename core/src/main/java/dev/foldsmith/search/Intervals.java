package dev.foldsmith.search;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Frees one constant at the instance's own widths, for folds that live only there:
 *
 * <pre>{@code toLower(x) == 116 => (x | 32) == 116}</pre>
 *
 * holds for any C1 from 97 to 122 in the place of 116. The target's constants may move in step with it, or against it.
 */
final class Intervals {
    /** Nearly any constant has a neighbour that works by accident. */
    private static final int FEWEST_VALUES = 3;

    /** Each triples the ways to move. */
    private static final int MAX_MOVING = 2;

    private final Rule rule;
    private final Variable constant;
    private final Literal own;
    private final Search search;

    private Intervals(Rule rule, Variable constant, Literal own, Search search) {
        this.rule = rule;
        this.constant = constant;
        this.own = own;
        this.search = search;
    }

    /** A constant that the target reads comes first, since the others mostly bound what is never reached. */
    static Optional<Rule> of(Slots slots, Search search) {
        List<Intervals> tries = new ArrayList<>();
        for (List<Variable> group : slots.groups()) {
            Variable constant = group.getFirst();
            moves(slots, group)
                    .forEach(move ->
                            tries.add(new Intervals(slots.rule(move), constant, slots.value(constant), search)));
        }
        return tries.stream()
                .sorted(Comparator.comparing(each ->
                        !Graph.variables(each.rule.target().instructions()).contains(each.constant)))
                .flatMap(each -> search.inTime(each::widest).stream())
                .findFirst();
    }

    /** What stands in the slots where a group's first one is symbolic. The ways that move least come first. */
    private static List<Map<Variable, Value>> moves(Slots slots, List<Variable> group) {
        Variable constant = group.getFirst();
        BigInteger own = slots.value(constant).value();
        List<Map<Variable, Value>> moves =
                new ArrayList<>(List.of(group.stream().collect(Collectors.toMap(slot -> slot, _ -> constant))));
        for (Variable slot : slots.properTargetSlots().stream()
                .filter(each -> each.type().equals(constant.type()))
                .toList()
                .reversed()
                .stream()
                .limit(MAX_MOVING)
                .toList()) {
            BigInteger value = slots.value(slot).value();
            List<Value> steps = List.of(
                    Instruction.of(Op.ADD, constant, Literal.of(slot.type(), value.subtract(own))),
                    Instruction.of(Op.SUB, Literal.of(slot.type(), value.add(own)), constant));
            for (Map<Variable, Value> earlier : List.copyOf(moves)) {
                for (Value step : steps) {
                    moves.add(new HashMap<>(earlier));
                    moves.getLast().put(slot, ConstantArithmetic.simplified(step));
                }
            }
        }
        return moves;
    }

    private Optional<Rule> widest() {
        BigInteger value = own.bits();
        BigInteger largest = Literal.of(own.type(), -1).bits();
        BigInteger low = value.subtract(reach(value, step -> holds(value.subtract(step), value)));
        BigInteger high = value.add(reach(largest.subtract(value), step -> holds(value, value.add(step))));
        return high.subtract(low).compareTo(BigInteger.valueOf(FEWEST_VALUES - 1)) < 0
                ? Optional.empty()
                : Optional.of(between(low, high));
    }

    /** The longest step up to a limit that holds, by doubling and then halving. */
    private static BigInteger reach(BigInteger limit, Predicate<BigInteger> holds) {
        if (limit.signum() == 0 || !holds.test(BigInteger.ONE)) {
            return BigInteger.ZERO;
        } else if (holds.test(limit)) {
            return limit;
        }
        int bit = 1;
        while (bit < limit.bitLength() && holds.test(BigInteger.ONE.shiftLeft(bit))) {
            bit++;
        }
        BigInteger reached = BigInteger.ZERO.setBit(--bit);
        while (--bit >= 0) {
            BigInteger step = reached.setBit(bit);
            reached = step.compareTo(limit) < 0 && holds.test(step) ? step : reached;
        }
        return reached;
    }

    private boolean holds(BigInteger low, BigInteger high) {
        return search.prover()
                .verify(between(low, high).atInstance(), Effort.GLANCE, false)
                .holds();
    }

    private Rule between(BigInteger low, BigInteger high) {
        List<Value> bounds = new ArrayList<>();
        if (low.signum() > 0) {
            bounds.add(Instruction.compare(
                    Relation.UGE,
                    constant,
                    Literal.of(constant.type(), Literal.of(own.type(), low).value())));
        }
        if (!Literal.of(own.type(), high).is(-1)) {
            bounds.add(Instruction.compare(
                    Relation.ULE,
                    constant,
                    Literal.of(constant.type(), Literal.of(own.type(), high).value())));
        }
        return rule.withClaim(rule.claim().given(bounds));
    }
}
