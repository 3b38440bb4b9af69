package dev.foldsmith.workflow;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import java.util.List;

/**
 * The stages that only a job with a model has. They follow the widths, so under {@code auto} the search's rule is
 * complete before the model is asked, and comes back where the model's rule turns out to hold at fewer widths.
 */
final class Consultation {
    private static final List<Integer> USUAL_SIZES = List.of(8, 16, 32, 64);

    private Consultation() {}

    /** The stage that follows once the rule has its widths. */
    static Stage afterWidths(Options options, Progress progress) {
        if (!options.model().isNamed() || options.proposer() == Options.Proposing.SEARCH) {
            return Stage.CONFIRM;
        } else if (options.proposer() == Options.Proposing.AUTO && !progress.has(Stage.UNCOVERED)) {
            return Stage.UNCOVERED;
        }
        return progress.widths().refuted().isEmpty() ? Stage.CONFIRM : Stage.WIDTH_PREDICATE;
    }

    /** Whether the rule lacks a proof that the searched one has: at a usual size, or at one where it is refuted. */
    static boolean losesWidths(Progress progress, Rule searched) {
        List<Integer> kept = sizes(requireNonNull(progress.rule()).evidence().proved());
        List<Integer> refuted = sizes(progress.widths().refuted());
        return sizes(searched.evidence().proved()).stream()
                .anyMatch(size -> !kept.contains(size) && (USUAL_SIZES.contains(size) || refuted.contains(size)));
    }

    /** The rule under another width predicate, with the proofs that this admits. */
    static Rule bounded(Rule rule, List<WidthCondition> predicate, WidthTable table) {
        Evidence evidence = rule.evidence();
        return rule.withWidthConditions(predicate)
                .with(new Evidence(
                        table.admitted(predicate), evidence.freeze(), evidence.prover(), evidence.confirmation()));
    }

    private static List<Integer> sizes(List<Widths> all) {
        return all.stream().map(Widths::largest).toList();
    }
}
