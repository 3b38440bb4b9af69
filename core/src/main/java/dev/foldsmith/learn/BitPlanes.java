package dev.foldsmith.learn;

import dev.foldsmith.ir.Type;

/** An expression's values, sliced into one word for each bit and batch, so that 64 rows are compared at a time. */
final class BitPlanes {
    final long[][] bits;
    /** For each batch, the rows in which there is a value. */
    final long[] defined;

    /** A float is sliced by its place in the order of values, and a NaN counts as undefined. */
    BitPlanes(Expr expr, Batch[] batches) {
        bits = new long[batches.length][];
        defined = new long[batches.length];
        for (int i = 0; i < batches.length; i++) {
            Type type = batches[i].widths.resolve(expr.type);
            long[] column = batches[i].column(expr).clone();
            for (int row = 0; row < column.length; row++) {
                if (type instanceof Type.Fp format && column[row] != Operator.POISON) {
                    column[row] = rank(format, column[row]);
                }
                defined[i] |= (column[row] != Operator.POISON ? 1L : 0) << row;
            }
            bits[i] = transposed(column, type.bits());
        }
    }

    private static long rank(Type.Fp format, long bits) {
        long sign = 1L << (format.bits() - 1);
        long magnitude = bits & (sign - 1);
        return magnitude > format.encode(Double.POSITIVE_INFINITY)
                ? Operator.POISON
                : (bits & sign) == 0 ? sign + magnitude : sign - magnitude;
    }

    /** Eight rows' bytes are packed in a word, and a multiplication gathers one bit of each. */
    private static long[] transposed(long[] column, int width) {
        long[] bits = new long[width];
        for (int low = 0; low < width; low += 8) {
            for (int first = 0; first < column.length; first += 8) {
                long packed = 0;
                for (int row = first; row < Math.min(first + 8, column.length); row++) {
                    packed |= ((column[row] >>> low) & 0xFF) << (8 * (row - first));
                }
                for (int bit = low; bit < Math.min(low + 8, width); bit++) {
                    bits[bit] |=
                            ((((packed >>> (bit - low)) & 0x0101010101010101L) * 0x0102040810204080L) >>> 56) << first;
                }
            }
        }
        return bits;
    }
}
