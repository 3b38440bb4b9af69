package dev.foldsmith.syntax;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.Arrays;
import java.util.List;

/** The bytes of a constant as they lie in memory. */
final class Image {
    private final DataLayout sizes;
    private final Value[] bytes;

    Image(DataLayout sizes, int length) {
        this.sizes = sizes;
        this.bytes = new Value[length];
        Arrays.fill(bytes, new Value.Undef(Type.I8));
    }

    Value of(Value constant) {
        write(constant, 0);
        return new Value.Aggregate(new Type.Array(bytes.length, Type.I8), List.of(bytes));
    }

    private void write(Value value, long offset) {
        if (value instanceof Value.Aggregate(Type type, List<Value> elements)) {
            for (int i = 0; i < elements.size(); i++) {
                long size = sizes.size(elements.get(i).type());
                if (type instanceof Type.Vector && sizes.layout().bits(type.scalar()) != 8 * size) {
                    throw Refusal.unsupported(0, "a constant global of type " + type);
                }
                write(
                        elements.get(i),
                        offset + (type instanceof Type.Struct struct ? sizes.offset(struct, i) : i * size));
            }
        } else if (value instanceof Literal literal) {
            int length = sizes.layout().storeSize(literal.type());
            if (sizes.layout().bits(literal.type()) != 8 * length) {
                throw Refusal.unsupported(0, "a constant global that holds an " + literal.type());
            }
            for (int i = 0; i < length; i++) {
                int significance = sizes.layout().bigEndian() ? length - 1 - i : i;
                bytes[(int) offset + i] = Literal.of(Type.I8, literal.bits().shiftRight(8 * significance));
            }
        } else if (!(value instanceof Value.Undef || value instanceof Value.Poison)) {
            throw Refusal.malformed(0, "a global's initializer must be a constant");
        }
    }
}
