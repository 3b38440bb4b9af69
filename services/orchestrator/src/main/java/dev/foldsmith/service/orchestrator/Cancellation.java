package dev.foldsmith.service.orchestrator;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.contracts.Result;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.Outcomes;
import dev.foldsmith.service.orchestrator.store.Receipt;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Cancels pairs. Each gets its outcome stored first, so that it has exactly one whatever its job does. A job ends only
 * once nobody waits for it.
 */
@Singleton
public final class Cancellation {
    private static final String REASON = "it was cancelled";

    private final Jobs jobs;
    private final Outcomes outcomes;
    private final Vetting vetting;
    private final Relay relay;
    private final Dispatcher dispatcher;
    private final Background background;
    private final Metrics metrics;

    Cancellation(
            Jobs jobs,
            Outcomes outcomes,
            Vetting vetting,
            Relay relay,
            Dispatcher dispatcher,
            Background background,
            Metrics metrics) {
        this.jobs = jobs;
        this.outcomes = outcomes;
        this.vetting = vetting;
        this.relay = relay;
        this.dispatcher = dispatcher;
        this.background = background;
        this.metrics = metrics;
    }

    /** Cancels a job for all who submitted it, and tells how many pairs that was. */
    public int ofJob(String job) {
        return cancel(outcomes.openOfJob(job), Set.of(job));
    }

    /** Cancels the pairs of a submission or a batch, also those that are admitted meanwhile, and tells how many that was. */
    public int ofSubmission(String id) {
        int cancelled = 0;
        for (List<Receipt> open = outcomes.openOfSubmission(id);
                !open.isEmpty();
                open = outcomes.openOfSubmission(id)) {
            cancelled += cancel(
                    open,
                    open.stream().map(receipt -> requireNonNull(receipt.job())).collect(Collectors.toSet()));
        }
        return cancelled;
    }

    /** The jobs in flight go first, since their work is what slows all else. Another orchestrator may start more meanwhile. */
    private int cancel(List<Receipt> receipts, Set<String> ids) {
        Result result = Result.refused(Result.CANCELLED, REASON);
        int cancelled = dispatcher.holdingBack(ids, () -> {
            List<String> running = running(ids);
            int first = outcomes.settleOpen(
                    receipts.stream()
                            .filter(receipt -> running.contains(receipt.job()))
                            .toList(),
                    result);
            Background.sideBySide(running, this::end);
            int rest = outcomes.settleOpen(receipts, result);
            endQueued(ids);
            Background.sideBySide(running(ids), this::end);
            return first + rest;
        });
        background.start(() -> Background.attempt("relaying", () -> relay.answer(receipts, result)));
        return cancelled;
    }

    private List<String> running(Set<String> ids) {
        return jobs.running().stream()
                .map(Jobs.Running::id)
                .filter(ids::contains)
                .toList();
    }

    /** They end in one write. The relay finds them by itself, and runs anew any that somebody has joined meanwhile. */
    private void endQueued(Set<String> ids) {
        Set<String> awaited = outcomes.awaited(ids);
        List<StoredJob> ended = jobs.queued(ids).stream()
                .filter(job -> !awaited.contains(job.id()))
                .map(Cancellation::cancelled)
                .toList();
        ended.stream().limit(jobs.saveAll(ended)).forEach(job -> metrics.count(requireNonNull(job.result())));
    }

    private static StoredJob cancelled(StoredJob job) {
        return job.ended(Results.cancelled(REASON, job.state().progress()));
    }

    /** Whether the job has ended by this. */
    private boolean end(String id) {
        while (true) {
            Optional<StoredJob> open = jobs.find(id).filter(job -> job.result() == null);
            if (open.isEmpty() || !outcomes.openOfJob(id).isEmpty()) {
                return false;
            }
            Optional<StoredJob> ended = jobs.save(cancelled(open.get()));
            if (ended.isPresent()) {
                relay.sendSoon(ended.get());
                metrics.count(requireNonNull(ended.get().result()));
                dispatcher.wake();
                return true;
            }
        }
    }
}
