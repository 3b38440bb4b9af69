package dev.foldsmith.service.orchestrator;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.Outcomes;
import dev.foldsmith.service.orchestrator.store.Receipt;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
        return cancel(job, outcomes.openOfJob(job));
    }

    /** Cancels the pairs of a submission or a batch, also those that are admitted meanwhile, and tells how many that was. */
    public int ofSubmission(String id) {
        int cancelled = 0;
        for (List<Receipt> open = outcomes.openOfSubmission(id);
                !open.isEmpty();
                open = outcomes.openOfSubmission(id)) {
            Map<String, List<Receipt>> byJob =
                    open.stream().collect(Collectors.groupingBy(receipt -> requireNonNull(receipt.job())));
            // The jobs in flight go last, or each would hand its place to one that is about to be cancelled.
            Set<String> running = jobs.running().stream().map(Jobs.Running::id).collect(Collectors.toSet());
            List<String> order = byJob.keySet().stream()
                    .sorted(Comparator.comparing(running::contains))
                    .toList();
            cancelled += Background.sideBySide(order, job -> cancel(job, requireNonNull(byJob.get(job)))).stream()
                    .mapToInt(count -> count)
                    .sum();
        }
        return cancelled;
    }

    private int cancel(String job, List<Receipt> receipts) {
        Result result = Result.refused(Result.CANCELLED, REASON);
        List<Receipt> cancelled = receipts.stream()
                .filter(receipt -> Events.read(outcomes.settle(receipt, result, vetting::passes), OutcomeEvent.class)
                        .result()
                        .status()
                        .equals(Result.CANCELLED))
                .toList();
        if (!end(job) && !cancelled.isEmpty()) {
            background.start(() -> Background.attempt("relaying", () -> relay.answer(cancelled, result)));
        }
        return cancelled.size();
    }

    /** Whether the job has ended by this, and so publishes its outcomes. */
    private boolean end(String id) {
        while (true) {
            Optional<StoredJob> open = jobs.find(id).filter(job -> job.result() == null);
            if (open.isEmpty() || !outcomes.openOfJob(id).isEmpty()) {
                return false;
            }
            Result result = Results.cancelled(REASON, open.get().state().progress());
            Optional<StoredJob> ended = jobs.save(open.get().ended(result));
            if (ended.isPresent()) {
                relay.sendSoon(ended.get());
                metrics.count(result);
                dispatcher.wake();
                return true;
            }
        }
    }
}
