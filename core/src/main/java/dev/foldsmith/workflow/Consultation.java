package dev.foldsmith.workflow;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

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
        } else if (options.proposer() == Options.Proposing.AUTO
                && !progress.has(Stage.UNCOVERED)
                && Stage.UNCOVERED.appliesTo(requireNonNull(progress.rule()))) {
            return Stage.UNCOVERED;
        }
        boolean settled = progress.widths().refuted().isEmpty()
                || (options.proposer() != Options.Proposing.LLM
                        && requireNonNull(progress.rule()).evidence().coversEveryWidth());
        return settled ? Stage.CONFIRM : Stage.WIDTH_PREDICATE;
    }

    /**
     * What the rule loses, if it is refuted at a size where the searched one is proved, or lacks its proof at a usual size.
     * The latter is forgiven where the search freed no constant, as literals are far easier to prove.
     */
    static Optional<String> lostWidth(Progress progress, Rule searched) {
        List<Integer> kept = sizes(requireNonNull(progress.rule()).evidence().proved());
        List<Integer> refuted = sizes(progress.widths().refuted());
        List<Integer> owed = searched.constants().isEmpty() ? List.of() : USUAL_SIZES;
        return searched.evidence().proved().stream()
                .filter(widths -> !kept.contains(widths.largest())
                        && (owed.contains(widths.largest()) || refuted.contains(widths.largest())))
                .min(Comparator.comparing(widths -> !USUAL_SIZES.contains(widths.largest())))
                .map(widths -> (refuted.contains(widths.largest()) ? "is refuted at " : "has no proof at ") + widths);
    }

    /** The feedback for a model whose rule has just given way to the search's for a lost width. It gets one such repair. */
    static Optional<Event.Rejected> setback(Job job, Progress after) {
        Progress searched = job.progress().searched();
        long tries = after.trail().stream()
                .filter(round -> round.stage() == Stage.WIDTHS)
                .count();
        if (job.stage() != Stage.WIDTHS
                || searched == null
                || !Objects.equals(after.rule(), searched.rule())
                || tries > 2) {
            return Optional.empty();
        }
        Draft draft = new Draft(job.opening().brief().requireRule().toString(), "", "");
        return Optional.of(new Event.Rejected(
                job.opening().ticket(),
                0,
                draft,
                Event.Rejected.Cause.UNKNOWN,
                after.trail().getLast().change(),
                Map.of(),
                null));
    }

    /** A false relative may have a true form that the search missed. Under {@code llm}, any relative is reason enough. */
    static boolean asksForRelatives(Options options, Kin kin) {
        return options.model().isNamed()
                && switch (options.proposer()) {
                    case SEARCH -> false;
                    case AUTO -> !kin.refuted().isEmpty();
                    case LLM -> !kin.equals(Kin.NONE);
                };
    }

    /** Whether the rule's functions or its precondition are a model's. */
    static boolean isModels(Options options, Progress progress) {
        return progress.searched() != null
                || (options.proposer() == Options.Proposing.LLM
                        && progress.trail().stream()
                                .filter(step -> step.stage() != Stage.DISCOVER
                                        && step.stage() != Stage.WIDTH_PREDICATE
                                        && !step.stage().seeksRelatives())
                                .anyMatch(step -> step.usage().calls() > 0
                                        && !step.change().isEmpty()));
    }

    /** Whether a model's predicate may replace the rule's. One under which every width is proved gives way to no other. */
    static boolean mayBound(Rule rule, List<WidthCondition> predicate, WidthTable table) {
        return table.objection(rule, predicate).isEmpty()
                && (!rule.evidence().coversEveryWidth() || predicate.equals(rule.widthConditions()));
    }

    /** The rule under another width predicate, with the proofs that this admits. */
    static Rule bounded(Rule rule, List<WidthCondition> predicate, WidthTable table) {
        Evidence evidence = rule.evidence();
        return evidence.coversEveryWidth() && predicate.equals(rule.widthConditions())
                ? rule
                : rule.withWidthConditions(predicate)
                        .with(new Evidence(
                                table.admitted(predicate),
                                evidence.freeze(),
                                evidence.prover(),
                                evidence.confirmation()));
    }

    private static List<Integer> sizes(List<Widths> all) {
        return all.stream().map(Widths::largest).toList();
    }
}
