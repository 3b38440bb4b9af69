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
    private record Vector(long[] entries, long[] factors, int pivot) {
        int zeros() {
            return Long.numberOfTrailingZeros(entries[pivot]);
        }
    }

    Span(int width) {
        this.width = width;
    }

    /** The factor of each column so far, if this one is their sum. */
    Optional<long[]> explain(long[] column) {
        return factors(reduced(unit(column)), column);
    }

    void add(long[] column) {
        insert(unit(column));
        columns.add(column);
    }

    private Vector unit(long[] column) {
        long[] factors = new long[columns.size() + 1];
        factors[columns.size()] = 1;
        return new Vector(column, factors, 0);
    }

    /** The basis stays in the order of its pivots' trailing zeros, so that each vector can clear its row in all later ones. */
    private void insert(Vector vector) {
        Vector rest = reduced(vector);
        if (rest.pivot() >= 0) {
            List<Vector> coarser =
                    basis.stream().filter(each -> each.zeros() > rest.zeros()).toList();
            basis.subList(basis.size() - coarser.size(), basis.size()).clear();
            basis.add(rest);
            coarser.forEach(this::insert);
        }
    }

    private Vector reduced(Vector given) {
        long mask = Runs.mask(width);
        long[] entries = given.entries().clone();
        long[] factors = Arrays.copyOf(given.factors(), columns.size() + 1);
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
