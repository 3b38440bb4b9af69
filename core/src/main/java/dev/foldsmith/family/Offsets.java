package dev.foldsmith.family;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.math.BigInteger;
import java.util.List;

/** Adds small numbers to constant expressions, so that {@code (C - 1) + 1} comes out as {@code C}. */
final class Offsets {
    private Offsets() {}

    static Value plus(Value constant, long offset) {
        Type type = constant.type();
        if (offset == 0) {
            return constant;
        } else if (constant instanceof Literal literal) {
            return Literal.of(type, literal.value().add(BigInteger.valueOf(offset)));
        } else if (constant instanceof Instruction node && offsetOf(node) != 0) {
            return plus(node.operand(0), offsetOf(node) + offset);
        }
        return Instruction.of(offset > 0 ? Op.ADD : Op.SUB, constant, Logic.number(type, Math.abs(offset)));
    }

    /** The constant expression with the offsets of its operands gathered at its top, or moved into a literal that it equals. */
    static Value gathered(Value value) {
        if (!(value instanceof Instruction node)
                || !node.isConstant()
                || !node.flags().isEmpty()
                || node.operands().size() != 2) {
            return value;
        }
        long left = offsetOf(node.operand(0));
        long right = offsetOf(node.operand(1));
        Value first = plus(node.operand(0), -left);
        Value second = plus(node.operand(1), -right);
        if (offsetOf(node) != 0) {
            return plus(node.operand(0), offsetOf(node));
        } else if (node.op() == Op.ADD || node.op() == Op.SUB) {
            return plus(node.withOperands(List.of(first, second)), node.op() == Op.ADD ? left + right : left - right);
        } else if (node.detail() == Relation.EQ || node.detail() == Relation.NE) {
            return node.withOperands(List.of(first, plus(second, right - left)));
        }
        return node;
    }

    /** The comparison with its offsets taken into its predicate, as {@code a <= b} is for {@code a < b + 1}. They differ where a sum wraps. */
    static Value absorbed(Value condition) {
        if (!(condition instanceof Instruction test)
                || test.op() != Op.ICMP
                || test.relation().less() == test.relation().greater()) {
            return condition;
        }
        Relation relation = test.relation();
        long left = offsetOf(test.operand(0));
        long right = offsetOf(test.operand(1));
        long slack = relation.less() ? right - left : left - right;
        if (slack != 0 && slack != (relation.equal() ? -1 : 1)) {
            return condition;
        }
        return Instruction.compare(
                slack == 0 ? relation : relation.negated().swapped(),
                plus(test.operand(0), -left),
                plus(test.operand(1), -right));
    }

    /** What the expression's last step adds, if that is a small literal. Else 0. */
    static long offsetOf(Value value) {
        return value instanceof Instruction node
                        && (node.op() == Op.ADD || node.op() == Op.SUB)
                        && node.flags().isEmpty()
                        && node.operand(1) instanceof Literal literal
                        && literal.value().bitLength() < Integer.SIZE
                ? literal.value().longValue() * (node.op() == Op.ADD ? 1 : -1)
                : 0;
    }
}
