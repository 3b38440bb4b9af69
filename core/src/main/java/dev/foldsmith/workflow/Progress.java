package dev.foldsmith.workflow;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a job has found so far.
 *
 * @param broader whether the rule covers more than the instance
 * @param settled the stages that have nothing to add to this rule
 */
public record Progress(
        @Nullable Rule rule,
        boolean broader,
        @Nullable Pricing instancePricing,
        @Nullable Pricing rulePricing,
        List<Stage> settled,
        List<Step> trail,
        List<String> notes) {
    static final Progress NONE = new Progress(null, false, null, null, List.of(), List.of(), List.of());

    /** The worker time spent in closed rounds. */
    public long millis() {
        return trail.stream().mapToLong(Step::millis).sum();
    }

    Progress accept(Event.Accepted winner) {
        Pricing first = instancePricing == null ? winner.pricing() : instancePricing;
        return new Progress(
                winner.rule(), broader || winner.broader(), first, winner.pricing(), List.of(), trail, notes);
    }

    Progress withRule(Rule other, boolean wider) {
        return new Progress(other, broader || wider, instancePricing, rulePricing, settled, trail, notes);
    }

    Progress record(Step step, List<String> more) {
        return new Progress(
                rule,
                broader,
                instancePricing,
                rulePricing,
                Stream.concat(settled.stream(), Stream.of(step.stage()))
                        .distinct()
                        .toList(),
                Stream.concat(trail.stream(), Stream.of(step)).toList(),
                Stream.concat(notes.stream(), more.stream()).distinct().toList());
    }
}
