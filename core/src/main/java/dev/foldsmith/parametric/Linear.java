package dev.foldsmith.parametric;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A width, a shift amount or a bit position: a constant plus multiples of {@link Unknowns}, which go by their index. */
final class Linear {
    static final Linear ZERO = of(0);
    static final Linear ONE = of(1);

    /** No constant or coefficient is larger, so none overflows, and 2 to its power is still a small number. */
    private static final long LIMIT = 1 << 15;

    private final long constant;
    /** Without trailing zeros. */
    private final long[] coefficients;

    private Linear(long constant, long[] coefficients) {
        int length = coefficients.length;
        while (length > 0 && coefficients[length - 1] == 0) {
            length--;
        }
        for (long coefficient : coefficients) {
            limited(coefficient);
        }
        this.constant = limited(constant);
        this.coefficients = length == coefficients.length ? coefficients : Arrays.copyOf(coefficients, length);
    }

    private static long limited(long number) {
        if (number < -LIMIT || number > LIMIT) {
            throw new OutOfReach("a position far beyond any width");
        }
        return number;
    }

    static Linear of(long constant) {
        return new Linear(constant, new long[0]);
    }

    static Linear unknown(int index) {
        long[] coefficients = new long[index + 1];
        coefficients[index] = 1;
        return new Linear(0, coefficients);
    }

    long constant() {
        return constant;
    }

    long coefficient(int index) {
        return index < coefficients.length ? coefficients[index] : 0;
    }

    /** The unknowns that occur, in order. */
    int[] unknowns() {
        return IntStream.range(0, coefficients.length)
                .filter(index -> coefficients[index] != 0)
                .toArray();
    }

    boolean isConstant() {
        return coefficients.length == 0;
    }

    /** Whether the two differ by a constant. */
    boolean isParallelTo(Linear other) {
        return Arrays.equals(coefficients, other.coefficients);
    }

    /** Of a form and its negation, which are not constant, this holds for exactly one. */
    boolean isUpright() {
        return coefficients[coefficients.length - 1] > 0;
    }

    Linear plus(long other) {
        return new Linear(constant + other, coefficients);
    }

    Linear plus(Linear other) {
        return plus(other, 1);
    }

    Linear minus(Linear other) {
        return plus(other, -1);
    }

    Linear times(long factor) {
        return ZERO.plus(this, factor);
    }

    Linear plus(Linear other, long factor) {
        long[] sum = Arrays.copyOf(coefficients, Math.max(coefficients.length, other.coefficients.length));
        for (int i = 0; i < other.coefficients.length; i++) {
            sum[i] += factor * other.coefficients[i];
        }
        return new Linear(constant + factor * other.constant, sum);
    }

    long at(int[] point) {
        long sum = constant;
        for (int i = 0; i < coefficients.length; i++) {
            sum += coefficients[i] * point[i];
        }
        return sum;
    }

    BigInteger at(IntFunction<BigInteger> values) {
        BigInteger sum = BigInteger.valueOf(constant);
        for (int i = 0; i < coefficients.length; i++) {
            if (coefficients[i] != 0) {
                sum = sum.add(values.apply(i).multiply(BigInteger.valueOf(coefficients[i])));
            }
        }
        return sum;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Linear linear && constant == linear.constant && isParallelTo(linear);
    }

    @Override
    public int hashCode() {
        return 1021 * Arrays.hashCode(coefficients) + Long.hashCode(constant);
    }
}
