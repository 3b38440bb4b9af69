package dev.foldsmith.search;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Map;

/** Moves what a precondition fixes back into the pattern: {@code C1 == W - 1 |= x >> C1} becomes {@code x >> (W - 1)}. */
final class Equalities {
    private Equalities() {}

    static Rule inline(Rule learned) {
        Rule rule = learned.changed(learned.claim().substitute(Substitution.each((_, value) -> simplified(value))));
        List<Variable> matched = Graph.variables(rule.source().instructions());
        for (Value condition : rule.conditions()) {
            for (int side = 0; side < 2; side++) {
                if (condition instanceof Instruction equation
                        && equation.detail() == Relation.EQ
                        && equation.isConstant()
                        && equation.operand(side) instanceof Variable constant
                        && matched.contains(constant)
                        && isFixed(equation.operand(1 - side), matched)) {
                    Claim rest = new Claim(
                            rule.pair(),
                            rule.conditions().stream()
                                    .filter(other -> other != condition)
                                    .toList());
                    return inline(rule.changed(
                            rest.substitute(Substitution.of(Map.of(constant, equation.operand(1 - side))))));
                }
            }
        }
        return Normalize.rule(rule);
    }

    private static boolean isFixed(Value value, List<Variable> matched) {
        return value instanceof Variable other
                ? matched.contains(other)
                : Graph.variables(List.of(value)).isEmpty()
                        && Graph.instructions(List.of(value)).size() <= 1;
    }

    /**
     * A comparison has its fixed side on the right, and {@code C + 1 == 3} is {@code C == 2}. {@code 1 << C == W} is
     * {@code C == cttz(W)} where it can hold at all, and the width predicate excludes the rest.
     */
    private static Value oriented(Instruction test, Relation relation) {
        if (Graph.variables(List.of(test.operand(0))).isEmpty()) {
            return Instruction.compare(relation.swapped(), test.operand(1), test.operand(0));
        } else if (relation.swapped() == relation
                && test.operand(0) instanceof Instruction sum
                && sum.op() == Op.ADD
                && sum.flags().isEmpty()
                && sum.operand(1) instanceof Literal step
                && test.operand(1) instanceof Literal total) {
            return Instruction.compare(
                    relation,
                    sum.operand(0),
                    Literal.of(total.type(), total.value().subtract(step.value())));
        } else if (relation == Relation.EQ
                && test.operand(0) instanceof Instruction power
                && power.op() == Op.SHL
                && power.operand(0) instanceof Literal base
                && base.is(1)
                && test.operand(1) instanceof Value.Sized width
                && width.kind() == Value.Sized.Kind.WIDTH) {
            return Instruction.compare(relation, power.operand(1), Instruction.of(Op.CTTZ, width));
        }
        return test;
    }

    /** Removes constant arithmetic that a fixed operand made idle, and writes an element size as a size again. */
    private static Value simplified(Value value) {
        if (!(value instanceof Instruction instruction)) {
            return value;
        } else if (instruction.op() == Op.GETELEMENTPTR && instruction.operand(2) instanceof Literal size) {
            return instruction.withOperands(
                    List.of(instruction.operand(0), instruction.operand(1), Literal.of(Type.I64, size.value())));
        } else if (instruction.detail() instanceof Relation relation && instruction.isConstant()) {
            return oriented(instruction, relation);
        } else if (!instruction.isConstant()
                || instruction.op().form() != Op.Form.BINARY
                || !instruction.type().isInteger()) {
            return value;
        }
        Op op = instruction.op();
        long neutral = op == Op.AND ? -1 : op == Op.MUL || op == Op.UDIV || op == Op.SDIV ? 1 : 0;
        for (int side = op.isCommutative() ? 0 : 1; side < 2 && op != Op.UREM && op != Op.SREM; side++) {
            if (instruction.operand(side) instanceof Literal literal && literal.is(neutral)) {
                return instruction.operand(1 - side);
            }
        }
        return value;
    }
}
