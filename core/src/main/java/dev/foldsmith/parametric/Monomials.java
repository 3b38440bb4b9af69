package dev.foldsmith.parametric;

import dev.foldsmith.solve.IntegerSolver;
import dev.foldsmith.solve.IntegerSolver.Int;
import dev.foldsmith.solve.IntegerSolver.Model;
import dev.foldsmith.solve.IntegerSolver.Truth;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Products of integers by incremental linearization. Each is a variable, and there is one lemma: a multiple of a number
 * is zero, that number, its negation, or beyond them on the side that the signs say. It is stated of each product at
 * once, and of a sum of products with a common factor when a model breaks it.
 */
final class Monomials {
    /** More lemmas a round slow each check, and fewer take more rounds. */
    private static final int LEMMAS_PER_ROUND = 12;

    private final IntegerSolver solver;
    private final Map<List<Int>, Int> products = new HashMap<>();
    /** Each product, once for each order of its factors. */
    private final List<Multiple> multiples = new ArrayList<>();

    /** {@code product = times * factor}. */
    record Multiple(Int times, Int factor, Int product) {}

    Monomials(IntegerSolver solver) {
        this.solver = solver;
    }

    Int product(Int a, Int b) {
        Int known = products.get(List.of(a, b));
        if (known == null) {
            known = solver.anyInt();
            for (Multiple multiple : List.of(new Multiple(a, b, known), new Multiple(b, a, known))) {
                products.put(List.of(multiple.times, multiple.factor), known);
                multiples.add(multiple);
                solver.assume(lemma(multiple.times, multiple.factor, known));
            }
        }
        return known;
    }

    List<Multiple> multiples() {
        return List.copyOf(multiples);
    }

    /** Adds lemmas that the model breaks, and says whether there were any. */
    boolean contradict(Model model) {
        Round round = new Round(model);
        for (int i = 0; i < multiples.size(); i++) {
            for (Multiple second : multiples.subList(0, i)) {
                round.check(multiples.get(i), List.of(second));
            }
        }
        for (int i = 0; i < multiples.size() && round.added == 0; i++) {
            Multiple whole = multiples.get(i);
            List<Multiple> alike = multiples.stream()
                    .filter(other -> other.factor.equals(whole.factor) && !other.equals(whole))
                    .toList();
            for (int j = 0; j < alike.size(); j++) {
                for (Multiple third : alike.subList(0, j)) {
                    round.check(whole, List.of(alike.get(j), third));
                }
            }
        }
        return round.added > 0;
    }

    private static Truth lemma(Int times, Int factor, Int product) {
        Int negation = factor.times(-1);
        Truth rising = factor.atLeast(0);
        return times.eq(0)
                .or(factor.eq(0))
                .implies(product.eq(0))
                .and(times.eq(1).implies(product.eq(factor)))
                .and(times.eq(-1).implies(product.eq(negation)))
                .and(times.atLeast(2)
                        .implies(rising.ite(
                                product.atLeast(factor.times(2)),
                                factor.times(2).atLeast(product))))
                .and(times.below(-1)
                        .implies(rising.ite(negation.times(2).atLeast(product), product.atLeast(negation.times(2)))));
    }

    private static boolean lemmaHolds(BigInteger times, BigInteger factor, BigInteger product) {
        if (times.abs().compareTo(BigInteger.ONE) <= 0 || factor.signum() == 0) {
            return product.equals(times.multiply(factor));
        }
        return product.signum() == times.signum() * factor.signum()
                && product.abs().compareTo(factor.abs().shiftLeft(1)) >= 0;
    }

    /** The search of one model for broken lemmas. */
    private final class Round {
        private final Model model;
        private final Map<Int, BigInteger> values = new HashMap<>();
        private int added;

        Round(Model model) {
            this.model = model;
        }

        private BigInteger value(Int number) {
            return values.computeIfAbsent(number, model::value);
        }

        /** One multiple less others, where their factors are equal in the model. */
        void check(Multiple whole, List<Multiple> parts) {
            BigInteger times = value(whole.times);
            BigInteger product = value(whole.product);
            for (Multiple part : parts) {
                if (!value(part.factor).equals(value(whole.factor))) {
                    return;
                }
                times = times.subtract(value(part.times));
                product = product.subtract(value(part.product));
            }
            if (added < LEMMAS_PER_ROUND && !lemmaHolds(times, value(whole.factor), product)) {
                added++;
                solver.assume(parts.stream()
                        .map(part -> part.factor.eq(whole.factor))
                        .reduce(solver.constant(true), Truth::and)
                        .implies(lemma(
                                parts.stream().map(Multiple::times).reduce(whole.times, Int::minus),
                                whole.factor,
                                parts.stream().map(Multiple::product).reduce(whole.product, Int::minus))));
            }
        }
    }
}
