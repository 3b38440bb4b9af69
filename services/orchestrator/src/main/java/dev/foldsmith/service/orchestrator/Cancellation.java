package dev.foldsmith.service.orchestrator;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.contracts.Result;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.Outcomes;
import dev.foldsmith.service.orchestrator.store.Receipt;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/**
 * Cancels pairs. Each gets its outcome stored first, so that it has exactly one whatever its job does. A job ends only
 * once nobody waits for it.
 */
@Singleton
public final class Cancellation {
    private static final String REASON = "it was cancelled";

    /** So many pairs are cancelled in one write, which bounds the memory that their jobs take. */
    private static final int AT_ONCE = 200;

    private final Jobs jobs;
    private final Outcomes outcomes;

    private final Relay relay;
    private final Dispatcher dispatcher;
    private final Background background;
    private final Metrics metrics;

    Cancellation(
            Jobs jobs, Outcomes outcomes, Relay relay, Dispatcher dispatcher, Background background, Metrics metrics) {

        this.jobs = jobs;
        this.outcomes = outcomes;

        this.relay = relay;
        this.dispatcher = dispatcher;
        this.background = background;
        this.metrics = metrics;
    }

    /** Cancels a job for all who submitted it, and tells how many pairs that was. */
    public int ofJob(String job) {
        return cancel(outcomes.openOfJob(job), Set.of(job));
    }

    /**
     * Cancels the pairs of a submission or a batch, also those that are admitted meanwhile, and tells how many that was. A
     * repeat ends the jobs that a call which was cut short has left.
     */
    public int ofSubmission(String id) {
        int cancelled = 0;
        for (List<Receipt> open = outcomes.unsentOfSubmission(id);
                !open.isEmpty();
                open = outcomes.openOfSubmission(id)) {
            cancelled += cancel(open, jobsOf(open));
        }
        return cancelled;
    }

    private static Set<String> jobsOf(List<Receipt> receipts) {
        return receipts.stream().map(receipt -> requireNonNull(receipt.job())).collect(Collectors.toSet());
    }

    /** The jobs in flight go first, since their work is what slows all else. Another orchestrator may start more meanwhile. */
    private int cancel(List<Receipt> receipts, Set<String> ids) {
        Result result = Result.refused(Result.CANCELLED, REASON);
        return dispatcher.holdingBack(ids, () -> {
            List<String> running = running(ids);
            int cancelled = outcomes.settleOpen(
                    receipts.stream()
                            .filter(receipt -> running.contains(receipt.job()))
                            .toList(),
                    result);
            Set<String> ended = end(running);
            for (List<Receipt> some :
                    receipts.stream().gather(Gatherers.windowFixed(AT_ONCE)).toList()) {
                cancelled += outcomes.settleOpen(some, result);
                endQueued(jobsOf(some));
            }
            ended.addAll(end(running(ids)));
            // A job that was in flight publishes its own outcomes.
            List<Receipt> unsent = receipts.stream()
                    .filter(receipt -> !ended.contains(receipt.job()))
                    .toList();
            background.start(() -> Background.attempt("relaying", () -> relay.answer(unsent, result)));
            return cancelled;
        });
    }

    /** Those of the jobs that have ended by this. */
    private Set<String> end(List<String> ids) {
        return Background.sideBySide(ids, id -> end(id) ? List.of(id) : List.<String>of()).stream()
                .flatMap(List::stream)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private List<String> running(Set<String> ids) {
        return jobs.running().stream()
                .map(Jobs.Running::id)
                .filter(ids::contains)
                .toList();
    }

    /** They end in one write. The relay finds them by itself, and runs anew any that somebody has joined meanwhile. */
    private void endQueued(Set<String> ids) {
        List<StoredJob> queued = jobs.queued(ids);
        Set<String> awaited = outcomes.awaited(ids);
        List<StoredJob> ended = queued.stream()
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
