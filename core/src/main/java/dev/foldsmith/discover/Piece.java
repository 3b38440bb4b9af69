package dev.foldsmith.discover;

import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;

/** An enumerated expression, with its values on the working examples and its estimated cost. */
@SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
record Piece(Value value, long[] column, int cost) {
    Type type() {
        return value.type();
    }

    /** Equal for pieces that the examples do not tell apart. */
    static long fingerprint(Type type, long[] column) {
        long hash = type.bits();
        for (long value : column) {
            hash = (hash ^ value ^ (hash >>> 29)) * 0x9E3779B97F4A7C15L;
        }
        return hash;
    }
}
