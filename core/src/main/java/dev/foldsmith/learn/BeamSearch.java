package dev.foldsmith.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Fills a sketch's holes one after another by beam search: each of the best few choices so far is extended by
 * {@link HoleSynthesis}. A choice must give the instance a right target, which need not be the reported one.
 */
final class BeamSearch {
    final Grammar grammar;
    final Oddness oddness;
    final List<Expr> boundaries;
    /** Its first row is the instance. */
    final Evaluator instance;

    final int maxSize;
    private final long[] reported;
    private final Predicate<long[]> isRight;
    private final Map<Long, Boolean> checked = new HashMap<>();

    /** Expressions for the first holes, and the share of the table that they leave solvable. */
    record Choice(List<Expr> exprs, double coverage) {
        int size() {
            return exprs.stream().mapToInt(Expr::cost).sum();
        }

        double score() {
            return coverage - Tuning.PER_FILLING_SIZE * size();
        }
    }

    /** The predicate says whether the instance is right with other values in its holes than the reported ones. */
    BeamSearch(
            Grammar grammar,
            Oddness oddness,
            List<Expr> boundaries,
            Evaluator instance,
            long[] reported,
            Predicate<long[]> isRight,
            int maxSize) {
        this.grammar = grammar;
        this.oddness = oddness;
        this.boundaries = boundaries;
        this.instance = instance;
        this.reported = reported;
        this.isRight = isRight;
        this.maxSize = maxSize;
    }

    /** The best few choices, best first. */
    List<Choice> find(Table table) {
        List<Choice> choices = List.of(new Choice(List.of(), 1));
        for (int hole = 0; hole < reported.length; hole++) {
            List<Choice> extended = new ArrayList<>();
            for (Choice choice : choices) {
                if (extended.isEmpty() || choice.score() > extended.getFirst().score() + Tuning.BEAM_LEAD) {
                    extended.addAll(new HoleSynthesis(this, table, choice).run());
                    narrow(extended);
                }
            }
            choices = extended;
        }
        return choices;
    }

    /** Leaves the best choices, best first. */
    static void narrow(List<Choice> choices) {
        choices.sort(Comparator.comparingDouble(Choice::score).reversed());
        choices.subList(Math.min(Tuning.BEAM_WIDTH, choices.size()), choices.size())
                .clear();
    }

    /** Whether the last expression is not known to spoil the instance. This takes no proof. */
    boolean maySuitInstance(List<Expr> exprs) {
        return suits(exprs, (key, _) -> checked.getOrDefault(key, checked.size() < Tuning.MAX_INSTANCE_CHECKS));
    }

    boolean suitsInstance(List<Expr> exprs) {
        return suits(exprs, (key, values) -> checked.computeIfAbsent(key, _ -> isRight.test(values)));
    }

    /** The holes after the expressions' keep the reported values. */
    private boolean suits(List<Expr> exprs, BiPredicate<Long, long[]> ifUnreported) {
        long[] values = reported.clone();
        int last = exprs.size() - 1;
        System.arraycopy(instance.row(0, exprs), 0, values, 0, exprs.size());
        return values[last] != Operator.POISON
                && (values[last] == reported[last] || ifUnreported.test(Evaluator.fingerprint(0, values), values));
    }
}
