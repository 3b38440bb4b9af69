package dev.foldsmith.solve;

import java.util.function.IntUnaryOperator;

/** Quantifies some variables out of a conjunction of decision diagrams, and renames the others: the relational product. */
public final class Projection {
    /** The new level of a variable that is to be quantified existentially. */
    public static final int HIDDEN = -1;

    private static final int FIRST_ENTRIES = 1 << 8;
    private static final int MOST_ENTRIES = 1 << 16;

    private final Diagrams diagrams;
    private final IntUnaryOperator newLevel;
    /** Four ints an entry: two diagrams, their product, and one spare. */
    private int[] cache = new int[4 * FIRST_ENTRIES];

    private int stored;

    public Projection(Diagrams diagrams, IntUnaryOperator newLevel) {
        this.diagrams = diagrams;
        this.newLevel = newLevel;
    }

    public int of(int f) {
        return of(f, Diagrams.TRUE);
    }

    public int of(int f, int g) {
        if (f == Diagrams.FALSE || g == Diagrams.FALSE || f == (g ^ 1)) {
            return Diagrams.FALSE;
        } else if (f == Diagrams.TRUE && g == Diagrams.TRUE) {
            return Diagrams.TRUE;
        }
        int at = slot(f, g);
        if (cache[at] == f && cache[at + 1] == g) {
            return cache[at + 2];
        }
        diagrams.step();
        int level = Math.min(diagrams.level(f), diagrams.level(g));
        int renamed = newLevel.applyAsInt(level);
        int result = of(diagrams.cofactor(f, level, 0), diagrams.cofactor(g, level, 0));
        if (renamed != HIDDEN || result != Diagrams.TRUE) {
            int high = of(diagrams.cofactor(f, level, 1), diagrams.cofactor(g, level, 1));
            result = renamed == HIDDEN
                    ? diagrams.or(result, high)
                    : diagrams.ite(diagrams.variable(renamed), high, result);
        }
        remember(f, g, result);
        return result;
    }

    private void remember(int f, int g, int result) {
        if (++stored > cache.length / 4 && cache.length < 4 * MOST_ENTRIES) {
            cache = new int[4 * cache.length];
        }
        int at = slot(f, g);
        cache[at] = f;
        cache[at + 1] = g;
        cache[at + 2] = result;
    }

    private int slot(int f, int g) {
        return (Diagrams.hash(f, g, 0) << 2) & (cache.length - 1);
    }
}
