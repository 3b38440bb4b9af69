package dev.foldsmith.rule;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.rule.WidthCondition.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a short predicate that admits the widths at which a rule is proved and none at which it is refuted. */
public final class WidthPredicate {
    /** Losing a proved width that compilers meet costs 1. Any other costs this, so a plain bound may give up a few. */
    private static final double ODD_WIDTH = 0.05;

    /** What a condition costs by itself, so that one is preferred to several. */
    private static final double CONDITION = 0.1;

    /** An exception for one width is seldom the real condition, and is made only to keep a usual width. */
    private static final double EXCEPTION = 1;

    private WidthPredicate() {}

    /** All widths that the predicate admits, in words. */
    public static String describe(List<WidthCondition> predicate) {
        return predicate.isEmpty()
                ? "every width"
                : predicate.stream().map(WidthCondition::describe).collect(joining(" && ", "every width where ", ""));
    }

    /** Each condition holds at {@code kept}. Proved widths are given up where a plainer condition is worth it. */
    public static List<WidthCondition> learn(Widths kept, Collection<Widths> proved, Collection<Widths> refuted) {
        List<Widths> good = new ArrayList<>(proved);
        List<Widths> bad = new ArrayList<>(refuted);
        List<WidthCondition> candidates = bad.isEmpty() ? List.of() : candidates(kept, proved, refuted);
        List<WidthCondition> chosen = new ArrayList<>();
        while (!bad.isEmpty()) {
            Optional<WidthCondition> best = candidates.stream()
                    .filter(condition -> failures(condition, bad) > 0)
                    .min(Comparator.comparingDouble(condition -> cost(condition, good) / failures(condition, bad)));
            if (best.isEmpty()) {
                break;
            }
            chosen.add(best.get());
            good.removeIf(widths -> !best.get().holds(widths));
            bad.removeIf(widths -> !best.get().holds(widths));
        }
        for (WidthCondition condition : List.copyOf(chosen)) {
            if (refuted.stream()
                    .allMatch(widths ->
                            chosen.stream().anyMatch(other -> !other.equals(condition) && !other.holds(widths)))) {
                chosen.remove(condition);
            }
        }
        return withEqualities(chosen);
    }

    /** Two bounds that meet are one equation. */
    private static List<WidthCondition> withEqualities(List<WidthCondition> predicate) {
        return predicate.stream()
                .map(each -> {
                    List<WidthCondition> bounds = List.of(each.with(Operator.AT_LEAST), each.with(Operator.AT_MOST));
                    return bounds.contains(each) && predicate.containsAll(bounds) ? each.with(Operator.EQUAL) : each;
                })
                .distinct()
                .toList();
    }

    /** Where no usual width is proved, the others are all that the rule has, and count in full. */
    private static double cost(WidthCondition condition, List<Widths> good) {
        double odd = good.stream().anyMatch(WidthPredicate::isUsual) ? ODD_WIDTH : 1;
        return (condition.operator() == Operator.UNEQUAL ? EXCEPTION : CONDITION)
                + good.stream()
                        .filter(widths -> !condition.holds(widths))
                        .mapToDouble(widths -> isUsual(widths) ? 1 : odd)
                        .sum();
    }

    private static boolean isUsual(Widths widths) {
        return widths.types().values().stream().allMatch(type -> AdmittedWidths.USUAL.contains(type.bits()));
    }

    private static long failures(WidthCondition condition, List<Widths> all) {
        return all.stream().filter(widths -> !condition.holds(widths)).count();
    }

    private static List<WidthCondition> candidates(Widths kept, Collection<Widths> proved, Collection<Widths> refuted) {
        List<WidthCondition> candidates = new ArrayList<>();
        for (String name : kept.types().keySet()) {
            int[] sizes = Stream.concat(proved.stream(), refuted.stream())
                    .mapToInt(widths -> widths.bits(name))
                    .distinct()
                    .sorted()
                    .toArray();
            for (Operator operator : List.of(Operator.AT_LEAST, Operator.AT_MOST, Operator.EQUAL)) {
                kept.types().keySet().stream()
                        .filter(other -> !other.equals(name))
                        .forEach(other -> {
                            candidates.add(new WidthCondition(name, operator, 1, other, 0));
                            candidates.add(new WidthCondition(name, operator, 1, other, 1));
                            candidates.add(new WidthCondition(name, operator, 2, other, 0));
                        });
                Arrays.stream(sizes).forEach(size -> candidates.add(new WidthCondition(name, operator, 1, "", size)));
            }
            IntStream.of(2, 4, 8)
                    .forEach(step -> candidates.add(new WidthCondition(name, Operator.MULTIPLE_OF, 1, "", step)));
            candidates.add(new WidthCondition(name, Operator.POWER_OF, 1, "", 2));
            Arrays.stream(sizes)
                    .forEach(size -> candidates.add(new WidthCondition(name, Operator.UNEQUAL, 1, "", size)));
        }
        return candidates.stream().filter(condition -> condition.holds(kept)).toList();
    }
}
