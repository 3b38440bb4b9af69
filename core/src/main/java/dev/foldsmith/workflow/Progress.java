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
 * @param searched what the search had found, while a model's rule stands in its place and awaits its widths
 * @param kin the rule's relatives
 */
public record Progress(
        @Nullable Rule rule,
        boolean broader,
        @Nullable Pricing instancePricing,
        @Nullable Pricing rulePricing,
        List<Stage> settled,
        List<Round> trail,
        List<String> notes,
        WidthTable widths,
        @Nullable Progress searched,
        Kin kin) {
    static final Progress NONE =
            new Progress(null, false, null, null, List.of(), List.of(), List.of(), WidthTable.NONE, null, Kin.NONE);

    /** A stored job may have no relatives. */
    public Progress {
        kin = kin == null ? Kin.NONE : kin;
    }

    /** The worker time spent in closed rounds. */
    public long millis() {
        return trail.stream().mapToLong(Round::millis).sum();
    }

    boolean has(Stage stage) {
        return trail.stream().anyMatch(round -> round.stage() == stage);
    }

    /** This progress, able to return to its present rule. */
    Progress remembered() {
        Progress present = new Progress(
                rule, broader, instancePricing, rulePricing, settled, List.of(), List.of(), widths, null, kin);
        return new Progress(
                rule,
                broader,
                instancePricing,
                rulePricing,
                settled,
                trail,
                notes,
                widths,
                searched == null ? present : searched,
                kin);
    }

    /** This trail and these notes, with the other's rule and nothing to return to. */
    Progress settleOn(Progress other) {
        return new Progress(
                other.rule,
                other.broader,
                instancePricing,
                other.rulePricing,
                settled,
                trail,
                notes,
                other.widths,
                null,
                other.kin);
    }

    Progress noting(String note) {
        List<String> all = Stream.concat(notes.stream(), Stream.of(note)).toList();
        return new Progress(rule, broader, instancePricing, rulePricing, settled, trail, all, widths, searched, kin);
    }

    Progress accept(Event.Accepted winner) {
        Pricing first = instancePricing == null ? winner.pricing() : instancePricing;
        return new Progress(
                winner.rule(),
                broader || winner.broader(),
                first,
                winner.pricing(),
                List.of(),
                trail,
                notes,
                WidthTable.NONE,
                searched,
                Kin.NONE);
    }

    Progress withRule(Rule other, boolean wider, WidthTable table) {
        return new Progress(
                other, broader || wider, instancePricing, rulePricing, settled, trail, notes, table, searched, kin);
    }

    /** A rule with a relative covers more than its instance. */
    Progress with(Kin found) {
        return new Progress(
                rule,
                broader || !found.members().isEmpty(),
                instancePricing,
                rulePricing,
                settled,
                trail,
                notes,
                widths,
                searched,
                found);
    }

    Progress record(Round round, List<String> more) {
        return new Progress(
                rule,
                broader,
                instancePricing,
                rulePricing,
                Stream.concat(settled.stream(), Stream.of(round.stage()))
                        .distinct()
                        .toList(),
                Stream.concat(trail.stream(), Stream.of(round)).toList(),
                Stream.concat(notes.stream(), more.stream()).distinct().toList(),
                widths,
                searched,
                kin);
    }
}
