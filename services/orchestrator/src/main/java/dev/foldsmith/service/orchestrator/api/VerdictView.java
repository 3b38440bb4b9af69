package dev.foldsmith.service.orchestrator.api;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.Costs;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.service.orchestrator.Results;
import dev.foldsmith.service.orchestrator.store.Verdicts;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Event;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one item of a round ended: a candidate, a chunk of widths, or Alive2's check.
 *
 * @param verdict such as accepted, invalid, not-broader, unprofitable, widths-tried or confirmed
 */
public record VerdictView(
        int round,
        int item,
        String stage,
        String verdict,
        String reason,
        long millis,
        @Nullable CandidateView candidate,
        @Nullable WidthsView widths) {

    /** A candidate, in infix form where it is a well-formed rule, and else as it was drafted. */
    public record CandidateView(
            String text,
            String change,
            String proposer,
            Map<String, String> counterexample,
            @Nullable Costs costs) {
        CandidateView(String text, Draft draft, Map<String, String> counterexample, @Nullable Pricing pricing) {
            this(text, draft.change(), draft.proposer(), counterexample, Results.costs(pricing));
        }
    }

    /** The widths of one chunk that were decided. */
    public record WidthsView(List<String> proved, List<String> refuted) {}

    static VerdictView of(Verdicts.Recorded recorded) {
        Event event = recorded.event();
        return new VerdictView(
                event.ticket().round(),
                event.ticket().item(),
                recorded.stage().label(),
                Results.verdict(event),
                reason(event),
                event.millis(),
                candidateOf(event),
                event instanceof Event.WidthsTried tried
                        ? new WidthsView(names(tried.proved()), names(tried.refuted()))
                        : null);
    }

    private static String reason(Event event) {
        return switch (event) {
            case Event.Rejected rejected -> rejected.reason();
            case Event.Faulted fault -> fault.reason();
            case Event.Confirmed confirmed -> requireNonNullElse(confirmed.refutation(), "");
            case Event.FannedOut _, Event.Accepted _, Event.Lifted _, Event.WidthsTried _ -> "";
        };
    }

    private static @Nullable CandidateView candidateOf(Event event) {
        return switch (event) {
            case Event.Accepted accepted ->
                new CandidateView(accepted.rule().text(), accepted.draft(), Map.of(), accepted.pricing());
            case Event.Rejected rejected ->
                new CandidateView(
                        infix(rejected.draft()), rejected.draft(), rejected.counterexample(), rejected.pricing());
            default -> null;
        };
    }

    private static String infix(Draft draft) {
        try {
            return Rule.parse(draft.text()).text();
        } catch (Refusal _) {
            return draft.text();
        }
    }

    private static List<String> names(List<Widths> widths) {
        return widths.stream().map(Widths::toString).toList();
    }
}
