package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Stage;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Predicate;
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
        } else if (event instanceof Event.Rejected relative && relative.cause() == Event.Rejected.Cause.DISPUTED) {
            catalogue.retract(Rule.parse(relative.draft().text()).id(), RetractionCause.REFUTED, relative.reason());
        } else if (event instanceof Event.Rejected rejected
                && rejected.cause() == Event.Rejected.Cause.INVALID
                && brief.stage() == Stage.INSTANCE) {
            String reason =
                    "its instance is refuted: " + Results.describe(rejected.reason(), rejected.counterexample());
            Pair instance = PairParser.parse(brief.instance());
            Stream.concat(
                            rules.from(brief.instance()).stream(),
                            reuse.ofShapeWithin(instance).flatMap(stored -> vouchingFor(stored, instance).stream()))
                    .distinct()
                    .forEach(id -> catalogue.retract(id, RetractionCause.REFUTED, reason));
        }
    }

    /** The ids of the family's members that came from this pair, or rewrite its source to its very target. */
    private static List<String> vouchingFor(RuleEvent stored, Pair instance) {
        Predicate<Pair> isInstance = pair -> Printer.print(pair).equals(Printer.print(instance));
        try {
            return isInstance.test(PairParser.parse(stored.instance()))
                    ? List.of(stored.rule().id())
                    : Families.members(stored.rule()).stream()
                            .filter(member -> Reuse.rewrite(member, instance)
                                    .map(instance::withTarget)
                                    .filter(isInstance)
                                    .isPresent())
                            .map(ProvedRule::id)
                            .toList();
        } catch (Refusal _) {
            return List.of();
        }
    }
}
