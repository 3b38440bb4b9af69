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
import java.util.ArrayList;
import java.util.List;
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

    /** A family's members are proved in turn. It falls with its first, and any other without a proof is dropped. */
    private void advance(RuleEvent stale) {
        List<ProvedRule> proved = new ArrayList<>();
        try {
            for (ProvedRule member : Families.members(stale.rule())) {
                Optional<Result> result = lastResult(stale, member);
                if (result.isEmpty()) {
                    return;
                }
                settle(stale, member, result.get()).ifPresent(proved::add);
                if (proved.isEmpty()) {
                    return;
                }
            }
        } catch (Refusal refusal) {
            catalogue.abandon(stale, refusal.reason());
            return;
        }
        catalogue.renew(stale, Families.of(proved));
    }

    /** Empty while a run is under way or due, since another may end otherwise. */
    private Optional<Result> lastResult(RuleEvent stale, ProvedRule member) {
        for (int run = 1; ; run++) {
            String id = Digest.of("%s by %d, run %d: %s".formatted(stale.key(), Evidence.REVISION, run, member.file()));
            Optional<StoredJob> job = jobs.find(id);
            if (job.isEmpty()) {
                begin(stale, Rule.parse(member.file()), id, run);
                return Optional.empty();
            }
            Result result = job.get().result();
            if (result != null
                    && (run == MAX_RUNS || isConclusive(result, job.get().faulted()))) {
                return Optional.of(result);
            } else if (result == null
                    || Instant.now().isBefore(job.get().origin().started().plus(settings.recheckPause()))) {
                return Optional.empty();
            }
        }
    }

    private void begin(RuleEvent stale, Rule rule, String id, int run) {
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

    private boolean isConclusive(Result result, boolean faulted) {
        ProvedRule rule = result.rule();
        return result.status().equals(Status.INVALID.label())
                || (rule == null ? !faulted && !isCutShort(result) : vetting.standing(rule) == Standing.PROVED);
    }

    /** The member with its new proof, which prices nothing. Without one, it is taken back. */
    private Optional<ProvedRule> settle(RuleEvent stale, ProvedRule member, Result result) {
        ProvedRule rule = result.rule();
        if (result.status().equals(Status.INVALID.label())) {
            catalogue.retract(
                    member.id(),
                    RetractionCause.REFUTED,
                    "it is refuted: " + Results.describe(result.reason(), result.counterexample()));
        } else if (rule != null && vetting.standing(rule) == Standing.PROVED) {
            return Optional.of(Results.priced(rule, member.costs()).inPlaceOf(member));
        } else if (member.id().equals(stale.rule().id())) {
            catalogue.abandon(stale, rule == null ? result.reason() : Vetting.mandatory(rule));
        }
        return Optional.empty();
    }

    private static boolean isCutShort(Result result) {
        return result.exhausted() || result.status().equals(Status.FAILED.label());
    }
}
