package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Progress;
import dev.foldsmith.workflow.Status;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Decides what is published: each rule once, a revision where more is proved, and a retraction where it is refuted. */
@Singleton
final class Catalogue {
    private static final Logger LOG = Logger.getLogger(Catalogue.class);

    private final Rules rules;
    private final Reuse reuse;
    private final Relay relay;
    private final Metrics metrics;
    private final boolean requireAlive2;

    Catalogue(
            Rules rules,
            Reuse reuse,
            Relay relay,
            Metrics metrics,
            @ConfigProperty(name = "foldsmith.require-alive2", defaultValue = "false") boolean requireAlive2) {
        this.rules = rules;
        this.reuse = reuse;
        this.relay = relay;
        this.metrics = metrics;
        this.requireAlive2 = requireAlive2;
    }

    /** Stores what a job found, before the job ends, and gives the result that its submitters get. */
    Result conclude(StoredJob job, Outcome outcome, Event last) {
        Progress progress = job.state().progress();
        if (last instanceof Event.Confirmed confirmed && confirmed.refutation() != null) {
            retract(job.brief().requireRule().id(), confirmed.refutation());
        }
        Result result = Results.of(outcome);
        ProvedRule rule = result.rule();
        if (rule == null) {
            return result;
        } else if (!isPublishable(rule)) {
            return Results.withheld(
                    Status.UNKNOWN,
                    "Alive2's confirmation is mandatory here, and the rule is " + rule.alive2(),
                    progress);
        }
        Optional<RuleEvent> stored = outcome.status() == Status.GENERALIZED
                ? keep(rule, job)
                : rules.find(rule.id()).map(Rules.Stored::event);
        return stored.map(RuleEvent::retraction)
                .map(reason -> Results.withheld(Status.FAILED, "the rule was retracted: " + reason, progress))
                .orElse(result);
    }

    boolean isPublishable(ProvedRule rule) {
        return !requireAlive2 || rule.alive2().equals(Results.word(Evidence.Confirmation.CONFIRMED));
    }

    private Optional<RuleEvent> keep(ProvedRule rule, StoredJob job) {
        Optional<RuleEvent> kept = revise(rule.id(), latest -> {
            boolean news = latest.isEmpty()
                    || (latest.get().retraction() == null
                            && provesMore(rule, latest.get().rule()));
            int revision = latest.map(RuleEvent::revision).orElse(0) + 1;
            return Optional.of(new RuleEvent(
                            Events.VERSION,
                            revision,
                            null,
                            rule,
                            job.origin().source(),
                            job.brief().instance(),
                            job.id()))
                    .filter(_ -> news);
        });
        reuse.remember(Rule.parse(rule.file()), job.brief().options());
        return kept;
    }

    private void retract(String id, String reason) {
        LOG.warnf("Alive2 refuted the rule %s: %s", id, reason);
        revise(
                id,
                latest -> latest.filter(event -> event.retraction() == null)
                        .map(event -> new RuleEvent(
                                Events.VERSION,
                                event.revision() + 1,
                                reason,
                                event.rule(),
                                event.source(),
                                event.instance(),
                                event.job())));
    }

    /** A revision is replaced only once it is published, so the topic gets every one. */
    private Optional<RuleEvent> revise(String id, Function<Optional<RuleEvent>, Optional<RuleEvent>> change) {
        while (true) {
            Optional<Rules.Stored> stored = rules.find(id);
            stored.ifPresent(relay::send);
            Optional<RuleEvent> latest = stored.map(Rules.Stored::event);
            Optional<RuleEvent> next = change.apply(latest);
            if (next.isEmpty()) {
                return latest;
            }
            Optional<Rules.Stored> saved = rules.save(next.get());
            if (saved.isPresent()) {
                metrics.revised(next.get());
                relay.send(saved.get());
                return next;
            }
        }
    }

    /** Whether all that was proved still is, and something more. */
    private static boolean provesMore(ProvedRule candidate, ProvedRule stored) {
        Evidence now = Rule.parse(candidate.file()).evidence();
        Evidence before = Rule.parse(stored.file()).evidence();
        return covers(now, before) && !covers(before, now);
    }

    private static boolean covers(Evidence one, Evidence other) {
        return one.proved().containsAll(other.proved())
                && one.confirmation().compareTo(other.confirmation()) >= 0
                && (!one.freeze() || other.freeze());
    }
}
