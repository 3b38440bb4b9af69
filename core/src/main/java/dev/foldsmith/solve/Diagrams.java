package dev.foldsmith.solve;

import java.util.Arrays;

/**
 * Reduced ordered binary decision diagrams with complement edges and a limit on work. A diagram is an int: twice its
 * node's index, plus one where it is negated. Lower levels are nearer the root.
 */
public final class Diagrams {
    public static final int FALSE = 0;
    public static final int TRUE = 1;

    /** Four ints a node: level, low, high, next in its hash chain. The low edge is never negated. */
    private int[] nodes = new int[4 << 10];

    private int[] buckets = new int[1 << 10];
    /** Four ints an entry: the arguments of {@link #ite} and its result. */
    private int[] cache = new int[4 << 10];

    private int count = 1;
    private int stepsLeft;

    /** Thrown once the steps are used up. */
    public static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooLarge() {
            super(null, null, false, false);
        }
    }

    public Diagrams(int steps) {
        stepsLeft = steps;
        nodes[0] = Integer.MAX_VALUE;
    }

    public int variable(int level) {
        return node(level, FALSE, TRUE);
    }

    public int level(int f) {
        return nodes[(f >> 1) << 2];
    }

    /** The diagram with the variable at a level, which is not below its own, set to a value. */
    public int cofactor(int f, int level, int value) {
        int at = (f >> 1) << 2;
        return nodes[at] == level ? nodes[at + 1 + value] ^ (f & 1) : f;
    }

    public int and(int f, int g) {
        return f < g ? ite(f, g, FALSE) : ite(g, f, FALSE);
    }

    public int or(int f, int g) {
        return and(f ^ 1, g ^ 1) ^ 1;
    }

    public int xor(int f, int g) {
        return f < g ? ite(f, g ^ 1, g) : ite(g, f ^ 1, f);
    }

    public int ite(int f, int then, int otherwise) {
        if (f <= TRUE) {
            return f == TRUE ? then : otherwise;
        }
        int g = (then ^ f) <= 1 ? then ^ f ^ 1 : then;
        int h = (otherwise ^ f) <= 1 ? otherwise ^ f : otherwise;
        if (g == h || (g | h) == 1) {
            return g == h ? g : f ^ h;
        } else if ((f & 1) == 1) {
            return ite(f ^ 1, h, g);
        }
        int negate = h & 1;
        return expand(f, g ^ negate, h ^ negate) ^ negate;
    }

    private int expand(int f, int g, int h) {
        int at = (hash(f, g, h) << 2) & (cache.length - 1);
        if (cache[at] == f && cache[at + 1] == g && cache[at + 2] == h) {
            return cache[at + 3];
        }
        step();
        int level = Math.min(level(f), Math.min(level(g), level(h)));
        int low = ite(cofactor(f, level, 0), cofactor(g, level, 0), cofactor(h, level, 0));
        int high = ite(cofactor(f, level, 1), cofactor(g, level, 1), cofactor(h, level, 1));
        int result = low == high ? low : node(level, low ^ (low & 1), high ^ (low & 1)) ^ (low & 1);
        at = (hash(f, g, h) << 2) & (cache.length - 1);
        cache[at] = f;
        cache[at + 1] = g;
        cache[at + 2] = h;
        cache[at + 3] = result;
        return result;
    }

    void step() {
        if (--stepsLeft < 0) {
            throw new TooLarge();
        }
    }

    private int node(int level, int low, int high) {
        for (int index = buckets[hash(level, low, high) & (buckets.length - 1)];
                index != 0;
                index = nodes[4 * index + 3]) {
            if (nodes[4 * index] == level && nodes[4 * index + 1] == low && nodes[4 * index + 2] == high) {
                return 2 * index;
            }
        }
        if (count == buckets.length) {
            nodes = Arrays.copyOf(nodes, 4 * nodes.length);
            buckets = new int[4 * buckets.length];
            cache = new int[Math.min(nodes.length, 4 << 17)];
            for (int index = 1; index < count; index++) {
                link(index);
            }
        }
        nodes[4 * count] = level;
        nodes[4 * count + 1] = low;
        nodes[4 * count + 2] = high;
        link(count);
        return 2 * count++;
    }

    private void link(int index) {
        int bucket = hash(nodes[4 * index], nodes[4 * index + 1], nodes[4 * index + 2]) & (buckets.length - 1);
        nodes[4 * index + 3] = buckets[bucket];
        buckets[bucket] = index;
    }

    static int hash(int a, int b, int c) {
        int mixed = a * 0x9E3779B1 + b * 0x85EBCA77 + c * 0xC2B2AE3D;
        return mixed ^ (mixed >>> 15);
    }
}
