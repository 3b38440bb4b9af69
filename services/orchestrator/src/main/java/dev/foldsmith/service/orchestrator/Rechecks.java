package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Digest;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.service.orchestrator.store.Database;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Workflow;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Has stale rules proved again, each by a job of the workflow, and renews or retracts them by its result.
 *
 * <p>It keeps no state. Every orchestrator looks at the same first few stale rules, and a job's id follows from its
 * rule, so no job starts twice, only that few run at once, and whoever looks next goes on where another died.
 */
@Singleton
final class Rechecks {
    /** Shorter than most proofs, so that a place is not idle for long. A look that finds nothing reads one index. */
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);

    /** A fault or a time-out says nothing of a rule, but those who hold the rule can't wait for ever. */
    private static final int MAX_RUNS = 3;

    private final Rules rules;
    private final Jobs jobs;
    private final Vetting vetting;
    private final Catalogue catalogue;
    private final Relay relay;
    private final OrchestratorSettings settings;

    Rechecks(Rules rules, Jobs jobs, Vetting vetting, Catalogue catalogue, Relay relay, OrchestratorSettings settings) {
        this.rules = rules;
        this.jobs = jobs;
        this.vetting = vetting;
        this.catalogue = catalogue;
        this.relay = relay;
        this.settings = settings;
    }

    void start(@Observes StartupEvent start, Background background) {
        background.start(() -> Background.attempt(
                "checking the rules' evidence",
                () -> Database.patiently(
                        "checking the rules' evidence",
                        () -> rules.markStale(event -> vetting.standing(event) == Standing.STALE))));
        background.every(
                LOOK_EVERY,
                "looking for stale rules",
                () -> rules.stale(settings.rechecks())
                        .forEach(stale ->
                                Background.attempt("proving " + stale.key() + " again", () -> advance(stale))));
    }

    private void advance(RuleEvent stale) {
        for (int run = 1; run <= MAX_RUNS; run++) {
            String id = Digest.of("%s by %d, run %d: %s"
                    .formatted(stale.key(), Evidence.REVISION, run, stale.rule().file()));
            Optional<StoredJob> job = jobs.find(id);
            if (job.isEmpty()) {
                begin(stale, id, run);
                return;
            }
            Result result = job.get().result();
            Instant due = job.get().origin().started().plus(settings.recheckPause());
            if (result == null
                    || settle(stale, result, job.get().faulted(), run == MAX_RUNS)
                    || Instant.now().isBefore(due)) {
                return;
            }
        }
    }

    private void begin(RuleEvent stale, String id, int run) {
        Rule rule;
        try {
            rule = Rule.parse(stale.rule().file());
        } catch (Refusal refusal) {
            catalogue.abandon(stale, refusal.reason());
            return;
        }
        StoredJob.Origin origin = new StoredJob.Origin(id, stale.source(), false, Instant.now());
        jobs.save(StoredJob.queued(
                                origin, Share.UNNAMED, 0, Workflow.recheck(origin.runId(), rule, options(stale, run)))
                        .starting(null))
                .ifPresent(relay::sendSoon);
    }

    /** Every verifier that is installed, the widths of the job that found the rule, and more time for each run. */
    private Options options(RuleEvent stale, int run) {
        Options usual = Options.DEFAULT;
        Options first = jobs.find(stale.job()).map(job -> job.brief().options()).orElse(usual);
        return new Options(
                run * Math.max(first.budgetMillis(), usual.budgetMillis()),
                Options.Prover.AUTO,
                Options.Proposing.SEARCH,
                usual.cost(),
                first.allWidths());
    }

    /** False where another run may end otherwise. */
    private boolean settle(RuleEvent stale, Result result, boolean faulted, boolean last) {
        if (result.status().equals(Status.INVALID.label())) {
            catalogue.retract(
                    stale.rule().id(),
                    RetractionCause.REFUTED,
                    "it is refuted: " + Results.describe(result.reason(), result.counterexample()));
            return true;
        }
        ProvedRule rule = result.rule();
        if (rule != null && vetting.standing(rule) == Standing.PROVED) {
            catalogue.renew(stale, rule);
        } else if (last || (rule == null && !faulted && !isCutShort(result))) {
            catalogue.abandon(stale, rule == null ? result.reason() : Vetting.mandatory(rule));
        } else {
            return false;
        }
        return true;
    }

    private static boolean isCutShort(Result result) {
        return result.exhausted() || result.status().equals(Status.FAILED.label());
    }
}
