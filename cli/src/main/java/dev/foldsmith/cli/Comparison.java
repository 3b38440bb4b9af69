package dev.foldsmith.cli;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.discover.Finding;
import dev.foldsmith.input.Instance;
import dev.foldsmith.rule.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Counts how often a discovered target costs no more than the reported one. */
final class Comparison {
    private final Profitability profitability;
    private final CostOptions cost;
    private final List<Discovered> matched = new ArrayList<>();
    private final List<Long> millis = new ArrayList<>();
    private final List<String> missed = new ArrayList<>();
    private int cheaper;

    Comparison(Profitability profitability, CostOptions cost) {
        this.profitability = profitability;
        this.cost = cost;
    }

    void add(Discovered result) {
        if (result.subject().instance() instanceof Instance.Read read) {
            Pricing reported = profitability.judge(List.of(read.pair()), cost).getFirst();
            Finding.Found found = result.found();
            int ours =
                    amount(found == null ? reported.before() : found.pricing().after());
            millis.add(result.millis());
            if (found != null && ours <= amount(reported.after())) {
                matched.add(result);
                cheaper += ours < amount(reported.after()) ? 1 : 0;
            } else {
                missed.add("missed: %s: source %d, reported %d, discovered %s%n"
                        .formatted(
                                Inputs.title(read),
                                amount(reported.before()),
                                amount(reported.after()),
                                found == null ? "none" : ours));
            }
        }
    }

    private static int amount(Pricing.Cost cost) {
        return Objects.requireNonNullElse(cost.uops(), cost.instructions());
    }

    @Override
    public String toString() {
        List<Long> sorted = millis.stream().sorted().toList();
        Map<String, Long> methods = matched.stream()
                .collect(Collectors.groupingBy(
                        each -> Objects.requireNonNull(each.found()).method().label(),
                        TreeMap::new,
                        Collectors.counting()));
        return sorted.isEmpty()
                ? "there is no integer instance\n"
                : String.join("", missed)
                        + "at most as costly as the reported target: %d of %d (%d cheaper), by %s; confirmed by Alive2: %d; median %d ms, slowest %d ms%n"
                                .formatted(
                                        matched.size(),
                                        sorted.size(),
                                        cheaper,
                                        methods,
                                        matched.stream()
                                                .filter(each -> each.alive2() == Evidence.Confirmation.CONFIRMED)
                                                .count(),
                                        sorted.get(sorted.size() / 2),
                                        sorted.getLast());
    }
}
