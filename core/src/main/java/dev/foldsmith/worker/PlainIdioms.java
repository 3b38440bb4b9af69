package dev.foldsmith.worker;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads what a rule can say, and plain IR can only spell out: vectors of symbolic constants, and the width. */
final class PlainIdioms {
    private static final Set<Op> SHIFTS = Set.of(Op.SHL, Op.LSHR, Op.ASHR);
    private static final int LEAST_TELLING_WIDTH = 8;

    private PlainIdioms() {}

    /** A vector that is built from constants by {@code insertelement} and {@code shufflevector} becomes a constant. */
    static Claim withVectors(Claim claim) {
        return claim.substitute(Substitution.each((_, value) -> {
            if (!(value instanceof Instruction step && step.isConstant() && step.type() instanceof Type.Vector type)) {
                return value;
            }
            List<Value> lanes = new ArrayList<>(
                    step.operand(0) instanceof Value.Poison
                            ? Collections.nCopies(type.lanes(), new Value.Poison(type.element()))
                            : step.operand(0) instanceof Value.Aggregate known ? known.elements() : List.of());
            if (step.op() == Op.INSERTELEMENT
                    && step.operand(2) instanceof Literal lane
                    && lane.bits().bitLength() < 16
                    && lane.bits().intValue() < lanes.size()) {
                lanes.set(lane.bits().intValue(), step.operand(1));
                return new Value.Aggregate(type, lanes);
            }
            boolean splat = step.op() == Op.SHUFFLEVECTOR
                    && !lanes.isEmpty()
                    && step.numbers().stream().allMatch(lane -> lane == 0);
            return splat ? Value.Aggregate.splat(type, lanes.getFirst()) : value;
        }));
    }

    /**
     * At i32, reads 32, 31 and the signed extremes as depending on the width, unless the source also has them as plain
     * operands. The rule stays the same at its instance's widths, and every other width is proved by itself.
     */
    static Rule withWidths(Rule rule) {
        Set<Value> plain = new HashSet<>();
        rule.source().instructions().stream()
                .filter(instruction -> !instruction.isConstant() && !SHIFTS.contains(instruction.op()))
                .forEach(instruction -> plain.addAll(instruction.operands()));
        return rule.changed(rule.claim().substitute(Substitution.each((_, value) -> {
            if (!(value instanceof Literal literal && literal.type() instanceof Type.Var type && type.isInteger())) {
                return value;
            }
            Type concrete = rule.instanceWidths().resolve(type);
            Literal number = new Literal(concrete, literal.value());
            for (Value.Sized.Kind kind : Value.Sized.Kind.values()) {
                boolean telling = concrete.bits() >= LEAST_TELLING_WIDTH
                        && !(kind == Value.Sized.Kind.WIDTH && plain.contains(value));
                if (telling
                        && new Value.Sized(kind, concrete, concrete).resolve().equals(number)) {
                    return new Value.Sized(kind, type, type);
                }
            }
            return concrete.bits() >= LEAST_TELLING_WIDTH && number.is(concrete.bits() - 1) && !plain.contains(value)
                    ? Instruction.of(Op.SUB, new Value.Sized(Value.Sized.Kind.WIDTH, type, type), Literal.of(type, 1))
                    : value;
        })));
    }
}
