package dev.foldsmith.loop;

import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A sum of products of terms, modulo a power of two. Each term counts as its unsigned value, whatever its width.
 *
 * @param factors the factor, never zero, of each product. A product's terms are in the order of their ids.
 */
record Polynomial(int bits, SortedMap<List<Term>, BigInteger> factors) {
    private static final Comparator<List<Term>> ORDER = (one, other) -> Arrays.compare(
            one.stream().mapToInt(Term::id).toArray(),
            other.stream().mapToInt(Term::id).toArray());

    static Polynomial constant(int bits, BigInteger value) {
        return single(bits, List.of(), value);
    }

    static Polynomial atom(int bits, Term term) {
        return term.isConstant() ? constant(bits, term.value()) : single(bits, List.of(term), BigInteger.ONE);
    }

    private static Polynomial single(int bits, List<Term> product, BigInteger factor) {
        Polynomial sum = new Polynomial(bits, new TreeMap<>(ORDER));
        sum.add(product, factor);
        return sum;
    }

    private void add(List<Term> product, BigInteger factor) {
        BigInteger total =
                factors.getOrDefault(product, BigInteger.ZERO).add(factor).mod(BigInteger.ONE.shiftLeft(bits));
        if (total.signum() == 0) {
            factors.remove(product);
        } else {
            factors.put(product, total);
        }
    }

    /** This one plus a multiple of the other, which may have fewer bits where the multiple makes up for them. */
    Polynomial plus(Polynomial other, BigInteger times) {
        Polynomial sum = new Polynomial(bits, new TreeMap<>(factors));
        other.factors.forEach((product, factor) -> sum.add(product, factor.multiply(times)));
        return sum;
    }

    Polynomial plus(Polynomial other) {
        return plus(other, BigInteger.ONE);
    }

    Polynomial minus(Polynomial other) {
        return plus(other, BigInteger.ONE.negate());
    }

    Polynomial times(Polynomial other) {
        Polynomial sum = constant(bits, BigInteger.ZERO);
        factors.forEach((one, factor) -> other.factors.forEach((two, theirs) -> sum.add(
                Stream.concat(one.stream(), two.stream())
                        .sorted(Comparator.comparingInt(Term::id))
                        .toList(),
                factor.multiply(theirs))));
        return sum;
    }

    int degree() {
        return factors.keySet().stream().mapToInt(List::size).max().orElse(0);
    }

    /** The products whose factors are negative, negated, or else the others. */
    Term side(Terms terms, boolean negative) {
        Term sum = terms.constant(bits, 0);
        for (Map.Entry<List<Term>, BigInteger> each : factors.entrySet()) {
            if (each.getValue().testBit(bits - 1) == negative) {
                Term product =
                        each.getKey().stream().map(term -> term.resize(bits)).reduce(sum.like(1), Term::mul);
                sum = sum.add(product.mul(
                        terms.constant(bits, negative ? each.getValue().negate() : each.getValue())));
            }
        }
        return sum;
    }

    Term term(Terms terms) {
        return side(terms, false).sub(side(terms, true));
    }

    /** What a variable must be for this to be zero, where it stands once and alone, with the factor 1 or -1. */
    Optional<Term> solvedFor(Term variable) {
        BigInteger factor = factors.getOrDefault(List.of(variable), BigInteger.ZERO);
        boolean plus = factor.equals(BigInteger.ONE);
        if (variable.width() != bits || !(plus || factor.bitCount() == bits)) {
            return Optional.empty();
        }
        Term value = atom(bits, variable)
                .plus(this, plus ? BigInteger.ONE.negate() : BigInteger.ONE)
                .term(variable.owner());
        return Optional.of(value)
                .filter(_ -> Replacing.one(variable, variable.like(0)).apply(value) == value);
    }
}
