package dev.foldsmith.parametric;

import dev.foldsmith.parametric.Word.Kind;
import dev.foldsmith.solve.IntegerSolver;
import dev.foldsmith.solve.IntegerSolver.Int;
import dev.foldsmith.solve.IntegerSolver.Truth;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds to an {@link IntegerView} what products, quotients and remainders are, in terms of {@link Monomials}. */
final class Products {
    private final IntegerView view;
    private final IntegerSolver solver;
    private final Monomials monomials;
    private final Map<Word, Int> signed = new HashMap<>();
    private final Map<List<Int>, Division> divisions = new LinkedHashMap<>();

    /** Unless the divisor is zero, {@code dividend = quotient * divisor + remainder}. */
    private record Division(Int dividend, Int divisor, Int quotient, Int remainder) {}

    private Products(IntegerView view) {
        this.view = view;
        this.solver = view.solver();
        this.monomials = new Monomials(solver);
    }

    static boolean dividesIn(Word goal) {
        return Words.cone(goal).stream().anyMatch(word -> switch (word.kind()) {
            case UDIV, UREM, SDIV, SREM -> true;
            default -> false;
        });
    }

    /** Defines the words that have been viewed so far. */
    static Monomials addTo(IntegerView view) {
        Products products = new Products(view);
        view.viewed().forEach(products::define);
        List<Monomials.Multiple> multiples = products.monomials.multiples();
        products.divisions
                .values()
                .forEach(division -> multiples.stream()
                        .filter(multiple -> multiple.factor().equals(division.dividend))
                        .forEach(multiple -> products.distribute(multiple, division)));
        return products.monomials;
    }

    private void define(Word word) {
        switch (word.kind()) {
            case MUL -> {
                Int product = monomials.product(view.value(word.arg(0)), view.value(word.arg(1)));
                solver.assume(view.wrapped(product, word, 0).eq(view.value(word)));
            }
            case UMULO -> {
                Int product = monomials.product(view.value(word.arg(0)), view.value(word.arg(1)));
                solver.assume(view.truth(word).iff(product.atLeast(view.modulus(word.arg(2)))));
                solver.assume(view.truth(word).or(view.value(word.arg(2)).eq(product)));
            }
            case SMULO -> {
                Int product = monomials.product(signed(word.arg(0)), signed(word.arg(1)));
                Int half = view.half(word.arg(2));
                solver.assume(view.truth(word).iff(product.atLeast(half).or(product.below(half.times(-1)))));
                solver.assume(view.truth(word).or(signed(word.arg(2)).eq(product)));
            }
            case UDIV, UREM, SDIV, SREM -> divides(word, word.arg(0), word.arg(1));
            default -> {}
        }
    }

    private Int signed(Word word) {
        return signed.computeIfAbsent(
                word, _ -> view.isNegative(word).ite(view.value(word).minus(view.modulus(word)), view.value(word)));
    }

    /** The signed quotient that overflows is 2^(W-1), which wraps to the same bits. */
    private void divides(Word word, Word dividend, Word divisor) {
        boolean isSigned = word.kind() == Kind.SDIV || word.kind() == Kind.SREM;
        Division division = divisions.computeIfAbsent(
                isSigned
                        ? List.of(signed(dividend), signed(divisor))
                        : List.of(view.value(dividend), view.value(divisor)),
                operands -> divide(
                        operands.get(0),
                        operands.get(1),
                        isSigned ? solver.anyInt() : view.value(dividend.apply(Kind.UDIV, divisor)),
                        isSigned ? solver.anyInt() : view.value(dividend.apply(Kind.UREM, divisor))));
        Int exact = word.kind() == Kind.SDIV || word.kind() == Kind.UDIV ? division.quotient : division.remainder;
        Int bits = isSigned ? exact.atLeast(0).ite(exact, exact.plus(view.modulus(word))) : exact;
        solver.assume(division.divisor.eq(0).or(view.value(word).eq(bits)));
    }

    /** Rounds toward zero. */
    private Division divide(Int dividend, Int divisor, Int quotient, Int remainder) {
        Int rest = dividend.atLeast(0).ite(remainder, remainder.times(-1));
        Int size = divisor.atLeast(0).ite(divisor, divisor.times(-1));
        Truth holds = dividend.eq(monomials.product(quotient, divisor).plus(remainder))
                .and(rest.atLeast(0))
                .and(rest.below(size));
        solver.assume(divisor.eq(0).or(holds));
        return new Division(dividend, divisor, quotient, remainder);
    }

    /** {@code t * (q * d + r)} is {@code (t * q) * d + t * r}, and {@code (t * d) * q + t * r}. */
    private void distribute(Monomials.Multiple multiple, Division division) {
        Int whole = multiple.product().minus(monomials.product(multiple.times(), division.remainder));
        Int ofDivisor = monomials.product(monomials.product(multiple.times(), division.quotient), division.divisor);
        Int ofQuotient = monomials.product(monomials.product(multiple.times(), division.divisor), division.quotient);
        solver.assume(ofDivisor.eq(ofQuotient));
        solver.assume(division.divisor.eq(0).or(whole.eq(ofDivisor)));
    }
}
