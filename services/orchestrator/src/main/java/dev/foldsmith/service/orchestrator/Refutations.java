package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Stage;
import jakarta.inject.Singleton;
import java.util.stream.Stream;

/** Retracts the stored rules that any job's verdict speaks against. */
@Singleton
final class Refutations {
    private final Rules rules;
    private final Reuse reuse;
    private final Catalogue catalogue;

    Refutations(Rules rules, Reuse reuse, Catalogue catalogue) {
        this.rules = rules;
        this.reuse = reuse;
        this.catalogue = catalogue;
    }

    /** The brief is that of the event's round, whether or not the job goes on. Another verifier's word counts for nothing. */
    void heed(Brief brief, Event event) {
        if (event.isOutdated()) {
            return;
        } else if (event instanceof Event.Confirmed confirmed && confirmed.refutation() != null) {
            catalogue.retract(brief.requireRule().id(), RetractionCause.REFUTED, confirmed.refutation());
        } else if (event instanceof Event.Rejected rejected
                && rejected.cause() == Event.Rejected.Cause.INVALID
                && brief.stage() == Stage.INSTANCE) {
            String reason =
                    "its instance is refuted: " + Results.describe(rejected.reason(), rejected.counterexample());
            Pair instance = PairParser.parse(brief.instance());
            Stream.concat(
                            rules.from(brief.instance()).stream(),
                            reuse.ofShapeWithin(instance)
                                    .filter(stored -> vouchesFor(stored, instance))
                                    .map(stored -> stored.rule().id()))
                    .distinct()
                    .forEach(id -> catalogue.retract(id, RetractionCause.REFUTED, reason));
        }
    }

    /** Whether the rule came from this pair, or rewrites its source to its very target. */
    private static boolean vouchesFor(RuleEvent stored, Pair instance) {
        try {
            return Stream.concat(
                            Stream.of(PairParser.parse(stored.instance())),
                            Reuse.rewrite(stored.rule(), instance).map(instance::withTarget).stream())
                    .map(Printer::print)
                    .anyMatch(Printer.print(instance)::equals);
        } catch (Refusal _) {
            return false;
        }
    }
}
