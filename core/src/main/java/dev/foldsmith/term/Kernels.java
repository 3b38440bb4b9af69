package dev.foldsmith.term;

/** Each operation as a loop over lanes of at most 64 bits, held zero-extended. */
final class Kernels {
    private Kernels() {}

    static void run(Term term, int n, long[] r, long[] a, long[] b, long[] c) {
        long mask = -1L >>> (64 - term.width);
        int in = term.args[0].width;
        switch (term.kind) {
            case NOT, AND, OR, XOR, ITE -> bitwise(term.kind, n, r, a, b, c, mask);
            case ADD, SUB, MUL -> ring(term.kind, n, r, a, b, mask);
            case EQ, ULT, SLT -> compare(term.kind, n, r, a, b, 64 - in);
            case SEXT, EXTRACT, CONCAT -> rewire(term, n, r, a, b, mask);
            default -> {
                for (int i = 0; i < n; i++) {
                    r[i] = single(term.kind, a[i], b[i], in) & mask;
                }
            }
        }
    }

    private static void bitwise(Term.Kind kind, int n, long[] r, long[] a, long[] b, long[] c, long mask) {
        switch (kind) {
            case NOT -> {
                for (int i = 0; i < n; i++) {
                    r[i] = a[i] ^ mask;
                }
            }
            case AND -> {
                for (int i = 0; i < n; i++) {
                    r[i] = a[i] & b[i];
                }
            }
            case OR -> {
                for (int i = 0; i < n; i++) {
                    r[i] = a[i] | b[i];
                }
            }
            case XOR -> {
                for (int i = 0; i < n; i++) {
                    r[i] = a[i] ^ b[i];
                }
            }
            default -> {
                for (int i = 0; i < n; i++) {
                    r[i] = c[i] ^ ((b[i] ^ c[i]) & -a[i]);
                }
            }
        }
    }

    private static void ring(Term.Kind kind, int n, long[] r, long[] a, long[] b, long mask) {
        switch (kind) {
            case ADD -> {
                for (int i = 0; i < n; i++) {
                    r[i] = (a[i] + b[i]) & mask;
                }
            }
            case SUB -> {
                for (int i = 0; i < n; i++) {
                    r[i] = (a[i] - b[i]) & mask;
                }
            }
            default -> {
                for (int i = 0; i < n; i++) {
                    r[i] = (a[i] * b[i]) & mask;
                }
            }
        }
    }

    private static void compare(Term.Kind kind, int n, long[] r, long[] a, long[] b, int spare) {
        if (kind == Term.Kind.EQ) {
            for (int i = 0; i < n; i++) {
                long difference = a[i] ^ b[i];
                r[i] = ((difference - 1) & ~difference) >>> 63;
            }
            return;
        }
        long flip = kind == Term.Kind.SLT ? Long.MIN_VALUE >>> spare : 0;
        for (int i = 0; i < n; i++) {
            long x = a[i] ^ flip;
            long y = b[i] ^ flip;
            r[i] = ((~x & y) | (~(x ^ y) & (x - y))) >>> 63;
        }
    }

    private static void rewire(Term term, int n, long[] r, long[] a, long[] b, long mask) {
        int in = term.args[0].width;
        int shift = term.kind == Term.Kind.EXTRACT ? term.offset() : term.width - in;
        long sign = 1L << (in - 1);
        switch (term.kind) {
            case EXTRACT -> {
                for (int i = 0; i < n; i++) {
                    r[i] = (a[i] >>> shift) & mask;
                }
            }
            case CONCAT -> {
                for (int i = 0; i < n; i++) {
                    r[i] = (a[i] << shift) | b[i];
                }
            }
            default -> {
                for (int i = 0; i < n; i++) {
                    r[i] = ((a[i] ^ sign) - sign) & mask;
                }
            }
        }
    }

    private static long single(Term.Kind kind, long a, long b, int width) {
        int spare = 64 - width;
        long x = (a << spare) >> spare;
        long y = (b << spare) >> spare;
        boolean oversized = Long.compareUnsigned(b, width) >= 0;
        return switch (kind) {
            case UDIV -> b == 0 ? -1 : Long.divideUnsigned(a, b);
            case UREM -> b == 0 ? a : Long.remainderUnsigned(a, b);
            case SDIV -> b == 0 ? (x < 0 ? 1 : -1) : x / y;
            case SREM -> b == 0 ? a : x % y;
            case SHL -> oversized ? 0 : a << b;
            case LSHR -> oversized ? 0 : a >>> b;
            case ASHR -> x >> (oversized ? 63 : b);
            case CTPOP -> Long.bitCount(a);
            case CTLZ -> Long.numberOfLeadingZeros(a) - spare;
            case CTTZ -> Math.min(Long.numberOfTrailingZeros(a), width);
            case UMULO -> Math.unsignedMultiplyHigh(a << spare, b) != 0 ? 1 : 0;
            case SMULO -> Math.multiplyHigh(a << spare, y) != ((a << spare) * y) >> 63 ? 1 : 0;
            default -> throw new IllegalArgumentException(kind + " has a loop of its own");
        };
    }
}
