package dev.foldsmith.syntax;

import dev.foldsmith.ir.Assumptions;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a load or a store of a struct or an array as one of each member, so that no later step needs the offsets. */
final class AggregateAccess {
    /** Each member is an access of its own, and reads cost their number times that of the writes. */
    private static final int MAX_BYTES = 256;

    private final Instruction whole;
    private final DataLayout sizes;
    private final List<Instruction> block;

    /** The first byte that no access has reached yet. */
    private long end;

    private AggregateAccess(Instruction whole, DataLayout sizes, List<Instruction> block) {
        this.whole = whole;
        this.sizes = sizes;
        this.block = block;
    }

    /** Appends the instruction to the block, or its parts where it is such an access, and gives its result. */
    static Value append(Instruction instruction, DataLayout sizes, List<Instruction> block) {
        Type type = instruction.op() == Op.STORE
                ? instruction.operand(0).type()
                : instruction.op() == Op.LOAD ? instruction.type() : Type.VOID;
        if (!isAggregate(type)) {
            block.add(instruction);
            return instruction;
        }
        Limits.check(sizes.size(type), MAX_BYTES, "the size of an aggregate in memory", 0);
        return new AggregateAccess(instruction, sizes, block).split(type);
    }

    private static boolean isAggregate(Type type) {
        return type instanceof Type.Struct || type instanceof Type.Array;
    }

    /** A store leaves the padding undef. A load needs its last byte to be there, and even one of nothing an aligned pointer. */
    private Value split(Type type) {
        long size = sizes.size(type);
        if (size == 0) {
            Value pointer = whole.operands().getLast();
            Value aligned = Assumptions.aligned(
                    pointer, Literal.of(Type.I64, whole.numbers().getFirst()), Literal.of(Type.I64, 0), sizes.layout());
            Set<Value> earlier = new HashSet<>(Graph.values(List.of(pointer)));
            Graph.instructions(
                            Instruction.assume(Assumptions.all(List.of(Assumptions.same(pointer, pointer), aligned))))
                    .stream()
                    .filter(each -> !earlier.contains(each))
                    .forEach(block::add);
        }
        if (whole.op() == Op.STORE) {
            store(whole.operand(0), 0);
            pad(size);
            return whole;
        }
        Value loaded = load(type, 0);
        if (end < size) {
            access(Type.I8, size - 1, List.of(), List.of());
        }
        return loaded;
    }

    private Value load(Type type, long offset) {
        if (!isAggregate(type)) {
            return access(type, offset, List.of(), whole.attributes());
        }
        Value value = new Value.Poison(type);
        for (int i = 0; i < type.members().size(); i++) {
            value = add(Instruction.of(
                    Op.INSERTVALUE,
                    type,
                    Detail.of(i),
                    value,
                    load(type.members().get(i), offset + offset(type, i))));
        }
        return value;
    }

    private void store(Value value, long offset) {
        Type type = value.type();
        if (!isAggregate(type)) {
            pad(offset);
            access(type, offset, List.of(value), whole.attributes());
            return;
        }
        for (int i = 0; i < type.members().size(); i++) {
            Value member = switch (value) {
                case Value.Aggregate constant -> constant.elements().get(i);
                case Value.Undef _ -> new Value.Undef(type.members().get(i));
                default -> add(Assumptions.member(value, i));
            };
            store(member, offset + offset(type, i));
        }
    }

    private void pad(long until) {
        while (end < until) {
            access(Type.I8, end, List.of(new Value.Undef(Type.I8)), whole.attributes());
        }
    }

    private long offset(Type type, int index) {
        return type instanceof Type.Struct struct
                ? sizes.offset(struct, index)
                : index * sizes.size(type.members().get(index));
    }

    private Instruction access(Type type, long offset, List<Value> stored, List<Attributes> attributes) {
        Value base = whole.operands().getLast();
        Value address = offset == 0
                ? base
                : add(Instruction.of(
                        Op.GETELEMENTPTR,
                        Type.PTR,
                        Detail.NONE,
                        base,
                        Literal.of(Type.I64, offset),
                        Literal.of(Type.I64, 1)));
        end = offset + sizes.layout().storeSize(type);
        Detail alignment =
                Detail.of((int) Long.lowestOneBit(offset | whole.numbers().getFirst()));
        return add(new Instruction(
                whole.op(),
                stored.isEmpty() ? type : Type.VOID,
                Stream.concat(stored.stream(), Stream.of(address)).toList(),
                Set.of(),
                alignment,
                attributes));
    }

    private Instruction add(Instruction instruction) {
        block.add(instruction);
        return instruction;
    }
}
