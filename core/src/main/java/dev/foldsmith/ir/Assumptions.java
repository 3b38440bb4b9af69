package dev.foldsmith.ir;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** Conditions that an assume can state, as plain instructions. */
public final class Assumptions {
    private Assumptions() {}

    /** Whether two values have the same bits. Of two reads of one value, it may be false only where that is undef. */
    public static Value same(Value one, Value other) {
        Type type = one.type();
        if (type instanceof Type.Struct || type instanceof Type.Array) {
            return all(IntStream.range(0, type.members().size())
                    .mapToObj(i -> same(member(one, i), member(other, i)))
                    .toList());
        } else if (type.scalar().isFloat()) {
            Type bits = type.withScalar(new Type.Int(type.scalar().bits()));
            return same(Instruction.cast(Op.BITCAST, one, bits), Instruction.cast(Op.BITCAST, other, bits));
        }
        Instruction equal = Instruction.compare(Relation.EQ, one, other);
        return type instanceof Type.Vector ? Instruction.cast(Op.REDUCE_AND, equal, Type.BOOL) : equal;
    }

    /** A field of a struct, or an element of an array. */
    public static Instruction member(Value aggregate, int index) {
        return Instruction.of(Op.EXTRACTVALUE, aggregate.type().members().get(index), Detail.of(index), aggregate);
    }

    public static Value all(List<Value> conditions) {
        return conditions.stream()
                .reduce((a, b) -> Instruction.of(Op.AND, a, b))
                .orElse(Literal.TRUE);
    }

    /** Whether the address less the offset is a multiple of a power of two. Of any other number, it must be zero. */
    public static Value aligned(Value pointer, Value alignment, Value offset, Layout layout) {
        Type index = new Type.Int(layout.indexBits());
        Value address = Instruction.cast(Op.PTRTOADDR, pointer, index);
        if (!(offset instanceof Literal zero && zero.is(0))) {
            address = Instruction.of(Op.SUB, address, resized(offset, index, Op.SEXT));
        }
        Type type = alignment.type();
        Value mask = alignment instanceof Literal known
                ? Literal.of(
                        index,
                        known.bits().bitCount() == 1 ? known.bits().subtract(BigInteger.ONE) : BigInteger.ONE.negate())
                : Instruction.of(
                        Op.SELECT,
                        Instruction.compare(Relation.EQ, Instruction.of(Op.CTPOP, alignment), Literal.of(type, 1)),
                        resized(Instruction.of(Op.ADD, alignment, Literal.of(type, -1)), index, Op.ZEXT),
                        Literal.of(index, -1));
        return Instruction.compare(Relation.EQ, Instruction.of(Op.AND, address, mask), Literal.of(index, 0));
    }

    private static Value resized(Value value, Type to, Op extension) {
        return value.type().equals(to)
                ? value
                : Instruction.cast(value.type().bits() < to.bits() ? extension : Op.TRUNC, value, to);
    }
}
