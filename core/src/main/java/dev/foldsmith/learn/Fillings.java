package dev.foldsmith.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds expressions for a sketch's holes, one hole after another, that explain as much of the table as they can and give
 * the instance a right target.
 */
final class Fillings {
    static final int KEPT = 3;
    static final double COST = 0.012;
    private static final int MAX_INSTANCE_CHECKS = 40;

    final Table table;
    final int maxCost;
    final Grammar grammar;
    final List<Expr> boundaries;
    final Batch instance;
    private final java.util.function.Predicate<long[]> fitsInstance;
    private final Map<List<Long>, Boolean> checked = new HashMap<>();

    /** Expressions for the first holes, and the share of the table that they leave solvable. */
    record Choice(List<Expr> exprs, double coverage) {
        double score() {
            return coverage - COST * exprs.stream().mapToInt(expr -> expr.cost).sum();
        }
    }

    Fillings(
            Table table,
            Grammar grammar,
            List<Expr> boundaries,
            Batch instance,
            java.util.function.Predicate<long[]> fitsInstance,
            int maxCost) {
        this.maxCost = maxCost;
        this.table = table;
        this.grammar = grammar;
        this.boundaries = boundaries;
        this.instance = instance;
        this.fitsInstance = fitsInstance;
    }

    /** The best few choices, best first. */
    List<Choice> find(long[] reported) {
        List<Choice> choices = List.of(new Choice(List.of(), 1));
        for (int hole = 0; hole < table.sketch.holes().size(); hole++) {
            List<Choice> extended = new ArrayList<>();
            for (Choice choice : choices) {
                if (extended.isEmpty() || choice.score() > extended.getFirst().score() + 0.04) {
                    extended.addAll(new Hunt(this, choice, reported).run());
                    extended.sort(Comparator.comparingDouble(Choice::score).reversed());
                }
            }
            choices = extended.stream().limit(KEPT).toList();
        }
        return choices;
    }

    /** Whether the instance has a right target with these values in its holes. Only so many are checked. */
    boolean suitsInstance(List<Long> values) {
        return maySuitInstance(values)
                && checked.computeIfAbsent(
                        values,
                        _ -> fitsInstance.test(
                                values.stream().mapToLong(each -> each).toArray()));
    }

    boolean maySuitInstance(List<Long> values) {
        return checked.getOrDefault(values, checked.size() < MAX_INSTANCE_CHECKS);
    }
}
