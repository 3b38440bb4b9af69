package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.function.Function;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Writes the revisions of rules: each rule once, again where more is proved, and its retraction. */
@Singleton
public final class Catalogue {
    private static final Logger LOG = Logger.getLogger(Catalogue.class);

    private final Rules rules;
    private final Reuse reuse;
    private final Vetting vetting;
    private final Relay relay;
    private final Metrics metrics;

    Catalogue(Rules rules, Reuse reuse, Vetting vetting, Relay relay, Metrics metrics) {
        this.rules = rules;
        this.reuse = reuse;
        this.vetting = vetting;
        this.relay = relay;
        this.metrics = metrics;
    }

    /** Stores what a job found, before the job ends, and gives the result that its submitters get. */
    Result conclude(StoredJob job, Outcome outcome) {
        Result result = Results.of(outcome);
        ProvedRule rule = result.rule();
        if (rule != null && outcome.status() == Status.GENERALIZED && vetting.standing(rule) == Standing.PROVED) {
            keep(rule, job);
        }
        return vetting.vetted(result);
    }

    private void keep(ProvedRule rule, StoredJob job) {
        revise(
                        rule.id(),
                        latest -> Optional.of(new RuleEvent(
                                        Events.VERSION,
                                        latest.map(RuleEvent::revision).orElse(0) + 1,
                                        null,
                                        null,
                                        rule,
                                        job.origin().source(),
                                        job.brief().instance(),
                                        job.id()))
                                .filter(_ -> latest.isEmpty() || supersedes(rule, latest.get())))
                .ifPresent(relay::send);
        reuse.remember(Rule.parse(rule.file()), job.brief().options());
    }

    private boolean supersedes(ProvedRule rule, RuleEvent latest) {
        return vetting.standing(latest) == Standing.PROVED
                ? provesMore(rule, latest.rule())
                : !RetractionCause.isFinal(latest);
    }

    /** Follows a stale revision with its new proof, unless another revision has followed it meanwhile. */
    void renew(RuleEvent stale, ProvedRule fresh) {
        follow(stale, next(stale, null, null, Results.renewed(stale.rule(), fresh)));
    }

    /** Follows a stale revision with its retraction, unless another revision has followed it meanwhile. */
    void abandon(RuleEvent stale, String reason) {
        follow(stale, retraction(stale, RetractionCause.UNPROVED, "it could not be proved again: " + reason));
    }

    private void follow(RuleEvent stale, RuleEvent next) {
        revise(stale.rule().id(), latest -> latest.filter(stale::equals).map(_ -> next))
                .ifPresent(relay::sendSoon);
    }

    /** Retracts a rule for good. It gives the latest revision, if the rule is stored, and never waits for the broker. */
    public Optional<RuleEvent> retract(String id, RetractionCause cause, String reason) {
        Optional<Rules.Stored> stored = revise(
                id,
                latest -> latest.filter(event -> !RetractionCause.isFinal(event))
                        .map(event -> retraction(event, cause, reason)));
        stored.ifPresent(relay::sendSoon);
        return stored.map(Rules.Stored::event);
    }

    private static RuleEvent retraction(RuleEvent latest, RetractionCause cause, String reason) {
        return next(latest, reason, cause.label(), Results.unproved(latest.rule()));
    }

    private static RuleEvent next(
            RuleEvent latest, @Nullable String retraction, @Nullable String cause, ProvedRule rule) {
        return new RuleEvent(
                Events.VERSION,
                latest.revision() + 1,
                retraction,
                cause,
                rule,
                latest.source(),
                latest.instance(),
                latest.job());
    }

    /** Gives the latest revision. The one that it replaces is published first, unless it is being taken back. */
    private Optional<Rules.Stored> revise(String id, Function<Optional<RuleEvent>, Optional<RuleEvent>> change) {
        while (true) {
            Optional<Rules.Stored> stored = rules.find(id);
            Optional<RuleEvent> changed = change.apply(stored.map(Rules.Stored::event));
            if (changed.isEmpty()) {
                return stored;
            }
            RuleEvent next = changed.get();
            if (next.retraction() == null) {
                stored.ifPresent(relay::send);
            }
            Optional<Rules.Stored> saved = rules.save(next);
            if (saved.isPresent()) {
                metrics.revised(next);
                if (next.retraction() != null) {
                    LOG.warnf("the rule %s is retracted as %s", id, next.retractionCause());
                }
                return saved;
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
        return (one.coversEveryWidth() || !other.coversEveryWidth())
                && one.proved().containsAll(other.proved())
                && one.confirmation().compareTo(other.confirmation()) >= 0
                && (!one.freeze() || other.freeze());
    }
}
