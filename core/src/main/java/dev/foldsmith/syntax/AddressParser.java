package dev.foldsmith.syntax;

import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads a {@code getelementptr} as steps of one index times one size in bytes. */
final class AddressParser {
    private final Cursor in;
    private final DataLayout sizes;
    private final OperandParser operands;

    private record Step(Value index, Value size) {}

    AddressParser(Cursor in, Declarations module, OperandParser operands) {
        this.in = in;
        this.sizes = module.dataLayout();
        this.operands = operands;
    }

    Instruction address(Set<Flag> flags) {
        Value symbolicSize = null;
        Type type = Type.I8;
        if (in.accept("bytes")) {
            in.expect("(");
            symbolicSize = operands.typedValue();
            in.expect(")");
        } else {
            type = operands.type();
        }
        in.expect(",");
        Value base = operands.typedValue();
        List<Step> steps = new ArrayList<>();
        while (in.peek(1).kind() != Token.Kind.METADATA && in.accept(",")) {
            Value index = operands.typedValue();
            if (index.type() instanceof Type.Vector || base.type() instanceof Type.Vector) {
                throw in.unsupported("a getelementptr on vectors");
            } else if (steps.isEmpty()) {
                steps.add(new Step(index, symbolicSize == null ? bytes(sizes.size(type)) : symbolicSize));
            } else if (type instanceof Type.Array array) {
                type = array.element();
                steps.add(new Step(index, bytes(sizes.size(type))));
            } else if (type instanceof Type.Vector vector && sizes.layout().bits(vector.element()) % Byte.SIZE == 0) {
                type = vector.element();
                steps.add(new Step(index, bytes(sizes.layout().storeSize(type))));
            } else if (type instanceof Type.Struct struct
                    && index instanceof Literal field
                    && field.value().signum() >= 0
                    && field.value().bitLength() < Integer.SIZE
                    && field.value().intValue() < struct.fields().size()) {
                type = struct.fields().get(field.value().intValue());
                steps.add(new Step(bytes(sizes.offset(struct, field.value().intValue())), bytes(1)));
            } else {
                throw type instanceof Type.Vector
                        ? in.unsupported("a getelementptr into a vector of odd-sized integers")
                        : in.malformed("getelementptr cannot index into " + type);
            }
        }
        return chain(base, withoutZeros(steps), flags);
    }

    private static List<Step> withoutZeros(List<Step> steps) {
        List<Step> moving = steps.stream()
                .filter(step -> !(step.index() instanceof Literal index && index.is(0)))
                .toList();
        return !moving.isEmpty() ? moving : List.of(steps.isEmpty() ? new Step(bytes(0), bytes(1)) : steps.getLast());
    }

    private Instruction chain(Value base, List<Step> steps, Set<Flag> flags) {
        if (steps.size() > 1 && flags.contains(Flag.NUSW) && !flags.contains(Flag.INBOUNDS)) {
            throw in.unsupported("getelementptr nusw with several indices");
        }
        Value address = base;
        for (Step step : steps) {
            address = Instruction.of(Op.GETELEMENTPTR, Type.PTR, Detail.NONE, address, step.index(), step.size())
                    .withFlags(flags);
        }
        return (Instruction) address;
    }

    private static Value bytes(long count) {
        return Literal.of(Type.I64, count);
    }
}
