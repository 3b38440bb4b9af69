package dev.foldsmith.discover;

import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.Operator;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values that a part of a program must have, in the rows where they matter.
 *
 * @param context makes the whole program from the part
 */
@SuppressWarnings("ArrayRecordComponent") // Goals are never compared.
record Goal(Type type, int[] rows, long[] wanted, UnaryOperator<Value> context) {
    /** A larger factor is hardly the size of a type. */
    private static final long MAX_ELEMENT_BYTES = 1 << 16;

    /** The place of one value in a right program, whose rest is kept. A row matters where a change of the value shows. */
    static Goal inside(Value program, Value part, Examples examples) {
        UnaryOperator<Value> context =
                other -> Substitution.of(Map.of(part, other)).apply(program);
        if (part.equals(program)) {
            return new Goal(
                    part.type(), IntStream.range(0, examples.wanted.length).toArray(), examples.wanted, other -> other);
        }
        Literal zero = Literal.of(part.type(), 0);
        Stream<Value> others = part.type().isFloat()
                ? Stream.of(Instruction.of(Op.FNEG, part), zero)
                : Stream.of(Instruction.not(part), Instruction.of(Op.ADD, part, Literal.of(part.type(), 1)), zero);
        List<long[]> changed =
                others.map(other -> examples.compute(context.apply(other))).toList();
        long[] values = examples.column(part);
        int[] rows = IntStream.range(0, values.length)
                .filter(row -> values[row] != Operator.POISON
                        && changed.stream().anyMatch(column -> column[row] != examples.wanted[row]))
                .toArray();
        return new Goal(part.type(), rows, values, context);
    }

    /** Where only two values are wanted, the goal of the condition that chooses between them. */
    Optional<Goal> asChoice() {
        long[] values = Arrays.stream(rows)
                .mapToLong(row -> wanted[row])
                .distinct()
                .limit(3)
                .sorted()
                .toArray();
        if (values.length != 2 || type.equals(Type.BOOL) || type.equals(Type.PTR)) {
            return Optional.empty();
        }
        long[] chosen =
                Arrays.stream(wanted).map(value -> value == values[0] ? 0 : 1).toArray();
        return Optional.of(
                new Goal(Type.BOOL, rows, chosen, condition -> context.apply(choice(condition, values[1], values[0]))));
    }

    private Value choice(Value condition, long then, long otherwise) {
        return type.isInteger() && otherwise == 0 && (then == 1 || then == mask())
                ? Instruction.cast(then == 1 ? Op.ZEXT : Op.SEXT, condition, type)
                : Instruction.of(Op.SELECT, condition, literal(then), literal(otherwise));
    }

    /** Of an address, the goal of its distance from a base. A last product with a constant becomes the element's size. */
    Goal asOffset(Value base, Examples examples) {
        long[] distances = examples.column(base).clone();
        Arrays.setAll(distances, row -> wanted[row] - distances[row]);
        return new Goal(Type.I64, rows, distances, offset -> context.apply(address(base, offset)));
    }

    private static Value address(Value base, Value offset) {
        Value index = offset;
        long size = 1;
        if (offset instanceof Instruction scaled
                && (scaled.op() == Op.MUL || scaled.op() == Op.SHL)
                && scaled.operand(1) instanceof Literal by) {
            long factor = scaled.op() == Op.MUL
                    ? by.value().longValue()
                    : 1L << by.value().intValue();
            if (factor > 0 && factor <= MAX_ELEMENT_BYTES) {
                index = scaled.operand(0);
                size = factor;
            }
        }
        return Instruction.of(Op.GETELEMENTPTR, Type.PTR, Detail.NONE, base, index, Literal.of(Type.I64, size));
    }

    long mask() {
        return Examples.mask(Examples.width(type));
    }

    Literal literal(long bits) {
        return type.isFloat()
                ? Literal.ofBits(type, BigInteger.valueOf(bits))
                : Literal.of(type, type.equals(Type.PTR) ? 0 : bits);
    }

    boolean isMetBy(long[] column) {
        for (int row : rows) {
            if (column[row] != wanted[row]) {
                return false;
            }
        }
        return true;
    }
}
