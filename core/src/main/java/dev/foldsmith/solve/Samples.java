package dev.foldsmith.solve;

import java.util.SplittableRandom;

/** Random bit patterns that favour the values at which folds go wrong. */
public final class Samples {
    private Samples() {}

    /** A value of at most 64 bits. */
    public static long next(SplittableRandom random, int width) {
        long bit = 1L << random.nextInt(width);
        long value = switch (random.nextInt(12)) {
            case 0 -> random.nextInt(2);
            case 1 -> random.nextInt(-4, 9);
            case 2 -> (1L << (width - 1)) + random.nextInt(-1, 2);
            case 3 -> bit;
            case 4 -> bit - 1;
            case 5 -> random.nextBoolean() ? -bit : ~bit;
            case 6 -> random.nextInt(width + 1);
            case 7 -> random.nextLong() & -bit;
            case 8 -> (random.nextLong() & (bit - 1)) ^ -random.nextInt(2);
            default -> random.nextLong();
        };
        return value & (-1L >>> (64 - width));
    }

    /** A value near the given one: equal, off by one, negated, or with one bit changed. */
    public static long near(SplittableRandom random, long value, int width) {
        long near = switch (random.nextInt(10)) {
            case 0 -> value + 1;
            case 1 -> value - 1;
            case 2 -> -value;
            case 3 -> ~value;
            case 4 -> value ^ (1L << (width - 1));
            case 5 -> value ^ (1L << random.nextInt(width));
            default -> value;
        };
        return near & (-1L >>> (64 - width));
    }
}
