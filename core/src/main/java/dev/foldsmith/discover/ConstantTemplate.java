package dev.foldsmith.discover;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;

/**
 * The last one or two instructions of a program, over an enumerated {@code x}. Their constants are solved from the
 * examples in closed form, since the right ones are seldom among those that can be enumerated.
 */
enum ConstantTemplate {
    NONE,
    ADD,
    SUBTRACT_FROM,
    XOR,
    AND,
    OR,
    /** A minimum or a maximum. */
    BOUND,
    /** {@code x * C1 + C2} */
    AFFINE,
    /** A comparison with a constant, or {@code x + C1 <u C2}. */
    RANGE,
    /** {@code (x & C1) == C2} */
    BITS_EQUAL,
    BITS_DIFFER;

    private static final List<ConstantTemplate> ON_SAME_TYPE =
            List.of(NONE, ADD, SUBTRACT_FROM, XOR, AND, OR, BOUND, AFFINE);
    private static final List<ConstantTemplate> TESTS = List.of(RANGE, BITS_EQUAL, BITS_DIFFER);

    static List<ConstantTemplate> between(Type from, Type to) {
        if (!from.isInteger() || !to.isInteger()) {
            return from.equals(to) ? List.of(NONE) : List.of();
        } else if (to.equals(Type.BOOL)) {
            return from.equals(to) ? List.of(NONE, XOR) : TESTS;
        }
        return from.equals(to) ? ON_SAME_TYPE : List.of();
    }

    /** Guesses at what takes {@code x}, with these values, to the goal. Mostly there is none. The goal has a row. */
    List<Value> guesses(Value x, long[] values, Goal goal) {
        long given = values[goal.rows()[0]];
        long wanted = goal.wanted()[goal.rows()[0]];
        return switch (this) {
            case NONE -> goal.isMetBy(values) ? List.of(x) : List.of();
            case ADD -> with(Op.ADD, x, values, goal, wanted - given, Long::sum);
            case XOR -> with(Op.XOR, x, values, goal, wanted ^ given, (a, c) -> a ^ c);
            case SUBTRACT_FROM ->
                fits(values, goal, wanted + given, (a, c) -> c - a)
                        ? List.of(Instruction.of(Op.SUB, goal.literal(wanted + given), x))
                        : List.of();
            case AND ->
                (wanted & ~given) != 0
                        ? List.of()
                        : with(Op.AND, x, values, goal, fold(goal, (a, b) -> a | b), (a, c) -> a & c);
            case OR ->
                (given & ~wanted) != 0
                        ? List.of()
                        : with(Op.OR, x, values, goal, fold(goal, (a, b) -> a & b), (a, c) -> a | c);
            case BOUND -> bound(x, values, goal);
            case AFFINE -> affine(x, values, goal);
            case RANGE -> range(x, values, goal);
            case BITS_EQUAL -> bits(x, values, goal, 1);
            case BITS_DIFFER -> bits(x, values, goal, 0);
        };
    }

    private static long fold(Goal goal, LongBinaryOperator operator) {
        long all = goal.wanted()[goal.rows()[0]];
        for (int row : goal.rows()) {
            all = operator.applyAsLong(all, goal.wanted()[row]);
        }
        return all;
    }

    private static boolean fits(long[] values, Goal goal, long constant, LongBinaryOperator operator) {
        long mask = goal.mask();
        for (int row : goal.rows()) {
            if ((operator.applyAsLong(values[row], constant) & mask) != goal.wanted()[row]) {
                return false;
            }
        }
        return true;
    }

    private static List<Value> with(
            Op op, Value x, long[] values, Goal goal, long constant, LongBinaryOperator operator) {
        return fits(values, goal, constant, operator) && !goal.isMetBy(values)
                ? List.of(Instruction.of(op, x, goal.literal(constant)))
                : List.of();
    }

    private static List<Value> bound(Value x, long[] values, Goal goal) {
        int bounded = -1;
        for (int row : goal.rows()) {
            if (values[row] != goal.wanted()[row]) {
                if (bounded >= 0 && goal.wanted()[row] != goal.wanted()[bounded]) {
                    return List.of();
                }
                bounded = row;
            }
        }
        if (bounded < 0) {
            return List.of();
        }
        Literal bound = goal.literal(goal.wanted()[bounded]);
        return Stream.of(Op.UMIN, Op.UMAX, Op.SMIN, Op.SMAX)
                .<Value>map(op -> Instruction.of(op, x, bound))
                .toList();
    }

    /** The two rows whose difference has the fewest trailing zeros determine the most bits of the factor. */
    private static List<Value> affine(Value x, long[] values, Goal goal) {
        int first = goal.rows()[0];
        int second = first;
        int zeros = Long.SIZE;
        for (int i = 1; i < goal.rows().length && zeros > 0; i++) {
            int trailing = Long.numberOfTrailingZeros(values[goal.rows()[i]] - values[first]);
            if (trailing < zeros) {
                zeros = trailing;
                second = goal.rows()[i];
            }
        }
        long odd = (values[second] - values[first]) >> zeros;
        long inverse = odd;
        for (int correctBits = 3; correctBits < Long.SIZE; correctBits *= 2) {
            inverse *= 2 - odd * inverse;
        }
        long factor = (((goal.wanted()[second] - goal.wanted()[first]) >> zeros) * inverse) & (goal.mask() >>> zeros);
        long offset = (goal.wanted()[first] - factor * values[first]) & goal.mask();
        if (factor == 0 || factor == 1 || !fits(values, goal, factor, (a, c) -> a * c + offset)) {
            return List.of();
        }
        Value product = Long.bitCount(factor) == 1
                ? Instruction.of(Op.SHL, x, goal.literal(Long.numberOfTrailingZeros(factor)))
                : Instruction.of(Op.MUL, x, goal.literal(factor));
        return List.of(offset == 0 ? product : Instruction.of(Op.ADD, product, goal.literal(offset)));
    }

    /** Counted from a value where the goal is false, those where it is true must form one run. */
    private static List<Value> range(Value x, long[] values, Goal goal) {
        long mask = Examples.mask(x.type().bits());
        long outside = 0;
        for (int row : goal.rows()) {
            if (goal.wanted()[row] == 0) {
                outside = values[row];
                break;
            }
        }
        long low = -1;
        long high = 0;
        for (int row : goal.rows()) {
            if (goal.wanted()[row] == 1) {
                long distance = (values[row] - outside) & mask;
                low = Long.compareUnsigned(distance, low) < 0 ? distance : low;
                high = Long.compareUnsigned(distance, high) > 0 ? distance : high;
            }
        }
        long least = outside + low;
        for (int row : goal.rows()) {
            if (goal.wanted()[row] == 0 && Long.compareUnsigned((values[row] - least) & mask, high - low) <= 0) {
                return List.of();
            }
        }
        Type type = x.type();
        Literal above = Literal.of(type, outside + high + 1);
        Literal below = Literal.of(type, least - 1);
        return List.of(
                Instruction.compare(Relation.EQ, x, Literal.of(type, least)),
                Instruction.compare(Relation.NE, x, Literal.of(type, outside)),
                Instruction.compare(Relation.ULT, x, above),
                Instruction.compare(Relation.SLT, x, above),
                Instruction.compare(Relation.UGT, x, below),
                Instruction.compare(Relation.SGT, x, below),
                Instruction.compare(
                        Relation.ULT,
                        Instruction.of(Op.ADD, x, Literal.of(type, -least)),
                        Literal.of(type, high - low + 1)));
    }

    /** The bits that are the same in all rows with one outcome must tell those rows from the others. */
    private static List<Value> bits(Value x, long[] values, Goal goal, long outcome) {
        long ones = -1;
        long zeros = -1;
        long varying = 0;
        for (int row : goal.rows()) {
            varying |= values[row] ^ values[goal.rows()[0]];
            if (goal.wanted()[row] == outcome) {
                ones &= values[row];
                zeros &= ~values[row];
            }
        }
        long fixed = (ones | zeros) & varying;
        for (int row : goal.rows()) {
            if (goal.wanted()[row] != outcome && ((values[row] ^ ones) & fixed) == 0) {
                return List.of();
            }
        }
        return List.of(Instruction.compare(
                outcome == 1 ? Relation.EQ : Relation.NE,
                Instruction.of(Op.AND, x, Literal.of(x.type(), fixed)),
                Literal.of(x.type(), ones & fixed)));
    }
}
