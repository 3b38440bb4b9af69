package dev.foldsmith.search;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.ConditionWord;
import dev.foldsmith.rule.Rule;
import java.math.BigInteger;
import java.util.List;

/** Writes a rule's arithmetic on constants plainly. The verifier checks the result like any other candidate. */
final class ConstantArithmetic {
    private ConstantArithmetic() {}

    static Rule simplified(Rule rule) {
        return rule.changed(rule.claim().substitute(Substitution.each((_, value) -> simplified(value))));
    }

    static Value simplified(Value value) {
        if (!(value instanceof Instruction instruction)) {
            return value;
        } else if (instruction.op() == Op.GETELEMENTPTR && instruction.operand(2) instanceof Literal size) {
            return instruction.withOperands(
                    List.of(instruction.operand(0), instruction.operand(1), Literal.of(Type.I64, size.value())));
        } else if (instruction.isConstant() && countsShift(instruction)) {
            return ((Instruction) instruction.operand(0)).operand(1);
        } else if (!instruction.isConstant()
                || !instruction.flags().isEmpty()
                || instruction.operands().size() != 2) {
            return value;
        }
        Value left = instruction.operand(0);
        Value right = instruction.operand(1);
        boolean backwards =
                Graph.variables(left).isEmpty() && !Graph.variables(right).isEmpty();
        if (instruction.detail() instanceof Relation relation) {
            return backwards
                    ? instruction.withOperands(List.of(right, left)).withDetail(relation.swapped())
                    : instruction;
        } else if (backwards && instruction.op().isCommutative()) {
            return simplified(instruction.withOperands(List.of(right, left)));
        }
        return instruction.type().isInteger() ? ofIntegers(instruction, left, right) : value;
    }

    /** Whether it counts the zeros that a shift brought in, as {@code ctlz(-1 >>u C1)} does. */
    private static boolean countsShift(Instruction count) {
        return (count.op() == Op.CTLZ || count.op() == Op.CTTZ)
                && count.operand(0) instanceof Instruction shift
                && shift.op() == (count.op() == Op.CTLZ ? Op.LSHR : Op.SHL)
                && shift.operand(0) instanceof Literal shifted
                && (shifted.is(-1) || (count.op() == Op.CTTZ && shifted.is(1)));
    }

    private static Value ofIntegers(Instruction instruction, Value left, Value right) {
        Op op = instruction.op();
        if (right instanceof Literal step && op == Op.SUB) {
            return simplified(Instruction.of(
                    Op.ADD, left, Literal.of(step.type(), step.value().negate())));
        } else if (right instanceof Literal step && (op == Op.ADD || op == Op.XOR || op == Op.MUL)) {
            if (step.is(op == Op.MUL ? 1 : 0)) {
                return left;
            } else if (left instanceof Literal first) {
                return combined(op, first, step);
            } else if (left instanceof Instruction inner
                    && inner.op() == op
                    && inner.operand(1) instanceof Literal first) {
                return simplified(Instruction.of(op, inner.operand(0), combined(op, first, step)));
            }
        } else if ((op == Op.ADD || op == Op.SUB)
                && right instanceof Instruction inner
                && inner.op() == Op.SUB
                && inner.operand(0) instanceof Literal zero
                && zero.is(0)) {
            return simplified(Instruction.of(op == Op.ADD ? Op.SUB : Op.ADD, left, inner.operand(1)));
        } else if (op == Op.SUB
                && right instanceof Instruction inner
                && inner.op() == Op.XOR
                && inner.operand(1) instanceof Literal ones
                && ones.is(-1)) {
            return simplified(Instruction.of(
                    Op.ADD, simplified(Instruction.of(Op.ADD, left, inner.operand(0))), Literal.of(ones.type(), 1)));
        }
        return instruction;
    }

    private static Literal combined(Op op, Literal one, Literal other) {
        BigInteger a = one.value();
        BigInteger b = other.value();
        return Literal.of(one.type(), op == Op.ADD ? a.add(b) : op == Op.XOR ? a.xor(b) : a.multiply(b));
    }

    /** Moves a summand across an equation where that gives a word: {@code sext(trunc(a - b)) + b == a} says that a - b fits. */
    static Value worded(Value condition) {
        if (condition instanceof Instruction test
                && test.detail() == Relation.EQ
                && ConditionWord.in(test).isEmpty()
                && test.operand(0) instanceof Instruction sum
                && sum.op() == Op.ADD) {
            Value moved = Instruction.compare(
                    Relation.EQ, sum.operand(0), Instruction.of(Op.SUB, test.operand(1), sum.operand(1)));
            return ConditionWord.in(moved).isPresent() ? moved : condition;
        }
        return condition;
    }
}
