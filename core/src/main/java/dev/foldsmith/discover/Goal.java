package dev.foldsmith.discover;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.Operator;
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
    /** The place of one value in a right program, whose rest is kept. A row matters where a change of the value shows. */
    static Goal inside(Value program, Value part, Examples examples) {
        UnaryOperator<Value> context =
                other -> Substitution.of(Map.of(part, other)).apply(program);
        if (part.equals(program)) {
            return new Goal(
                    part.type(), IntStream.range(0, examples.wanted.length).toArray(), examples.wanted, other -> other);
        }
        List<long[]> changed = Stream.of(
                        Instruction.not(part),
                        Instruction.of(Op.ADD, part, Literal.of(part.type(), 1)),
                        Literal.of(part.type(), 0))
                .map(other -> examples.compute(context.apply(other)))
                .toList();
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
        if (values.length != 2 || type.equals(Type.BOOL)) {
            return Optional.empty();
        }
        long[] chosen =
                Arrays.stream(wanted).map(value -> value == values[0] ? 0 : 1).toArray();
        return Optional.of(
                new Goal(Type.BOOL, rows, chosen, condition -> context.apply(choice(condition, values[1], values[0]))));
    }

    private Value choice(Value condition, long then, long otherwise) {
        return otherwise == 0 && (then == 1 || then == mask())
                ? Instruction.cast(then == 1 ? Op.ZEXT : Op.SEXT, condition, type)
                : Instruction.of(Op.SELECT, condition, literal(then), literal(otherwise));
    }

    long mask() {
        return Examples.mask(type.bits());
    }

    Literal literal(long bits) {
        return Literal.of(type, bits);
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
