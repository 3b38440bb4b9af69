package dev.foldsmith.loop;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The sums of multiples of some columns of numbers, modulo a power of two. It finds how another column is such a sum. */
final class Span {
    private final int width;
    private final List<Vector> basis = new ArrayList<>();
    private final List<long[]> columns = new ArrayList<>();

    /** A sum of the columns by these factors. No entry has fewer trailing zeros than that of the pivot row. */
    @SuppressWarnings("ArrayRecordComponent") // Vectors are never compared.
    private record Vector(long[] entries, long[] factors, int pivot) {}

    Span(int width) {
        this.width = width;
    }

    /** The factor of each column so far, if the new one is their sum. Otherwise it joins them. */
    Optional<long[]> explainOrAdd(long[] column) {
        Vector rest = reduced(column);
        if (rest.pivot() >= 0) {
            basis.add(rest);
            columns.add(column);
        }
        return factors(rest, column);
    }

    /** The same, among all columns but the last. */
    Optional<long[]> explainByEarlier(long[] column) {
        Vector last = basis.removeLast();
        long[] own = columns.removeLast();
        Optional<long[]> factors = factors(reduced(column), column);
        basis.add(last);
        columns.add(own);
        return factors;
    }

    private Vector reduced(long[] column) {
        long mask = Runs.mask(width);
        long[] entries = column.clone();
        long[] factors = new long[columns.size() + 1];
        factors[columns.size()] = 1;
        for (Vector vector : basis) {
            long lead = vector.entries()[vector.pivot()] & mask;
            int zeros = Long.numberOfTrailingZeros(lead);
            long entry = entries[vector.pivot()] & mask;
            if (entry != 0 && Long.numberOfTrailingZeros(entry) >= zeros) {
                long quotient = signed((entry >>> zeros) * inverse(lead >>> zeros), width - zeros);
                subtract(entries, vector.entries(), quotient);
                subtract(factors, vector.factors(), quotient);
            }
        }
        int pivot = -1;
        for (int row = 0, fewest = width; row < entries.length && fewest > 0; row++) {
            if (Long.numberOfTrailingZeros(entries[row]) < fewest) {
                fewest = Long.numberOfTrailingZeros(entries[row]);
                pivot = row;
            }
        }
        return new Vector(entries, factors, pivot);
    }

    /** An even column leaves the top bits of its factor open, so the factors are first tried without those. */
    private Optional<long[]> factors(Vector rest, long[] column) {
        if (rest.pivot() >= 0) {
            return Optional.empty();
        }
        return IntStream.of(width - width / 4, width)
                .mapToObj(bits -> Arrays.stream(rest.factors(), 0, columns.size())
                        .map(factor -> signed(-factor, bits))
                        .toArray())
                .filter(factors -> {
                    long[] left = column.clone();
                    for (int i = 0; i < factors.length; i++) {
                        subtract(left, columns.get(i), factors[i]);
                    }
                    return Arrays.stream(left).allMatch(entry -> (entry & Runs.mask(width)) == 0);
                })
                .findFirst();
    }

    private static void subtract(long[] from, long[] other, long times) {
        for (int i = 0; times != 0 && i < other.length; i++) {
            from[i] -= times * other[i];
        }
    }

    static long signed(long value, int width) {
        return value << (Long.SIZE - width) >> (Long.SIZE - width);
    }

    private static long inverse(long odd) {
        return BigInteger.valueOf(odd)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
    }
}
