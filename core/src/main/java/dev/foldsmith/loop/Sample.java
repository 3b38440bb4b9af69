package dev.foldsmith.loop;

import dev.foldsmith.term.Term;
import java.util.Map;

/**
 * One input for a run.
 *
 * @param values of the variables that stand for parameters and for their objects. Any other is zero.
 * @param seed decides what memory holds
 */
record Sample(Map<Term, Long> values, long seed) {
    private static final int KINDS_OF_MEMORY = 8;

    /** One cell in so many is poison, or ends a string, where any is. */
    private static final int RARITY = 24;

    long value(Term variable) {
        return values.getOrDefault(variable, 0L);
    }

    /** Memory holds any bits, small numbers, strings, or nearly the same in every object. */
    long bits(long address, int width) {
        long hash = mix(address + seed);
        long bits = switch (Math.floorMod(seed, KINDS_OF_MEMORY)) {
            case 0, 1 -> hash;
            case 2 -> hash % RARITY == 0 ? 0 : hash | 1;
            case 3 -> hash % RARITY == 0 ? hash >>> 58 : mix((address & 0xFFFF) + seed) >>> 58;
            case 4 -> hash >> 60;
            default -> hash >>> 59;
        };
        return bits & Runs.mask(width);
    }

    boolean isPoison(long address) {
        return Math.floorMod(seed, KINDS_OF_MEMORY) == KINDS_OF_MEMORY - 1 && mix(address - seed) % RARITY == 0;
    }

    static long mix(long value) {
        long mixed = (value ^ (value >>> 31)) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 32);
    }
}
