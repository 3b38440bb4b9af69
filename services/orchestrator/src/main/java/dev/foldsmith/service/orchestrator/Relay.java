package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.contracts.Withdrawal;
import dev.foldsmith.service.messaging.JobLog;
import dev.foldsmith.service.messaging.Outgoing;
import dev.foldsmith.service.messaging.Parcel;
import dev.foldsmith.service.messaging.Publisher;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.Outcomes;
import dev.foldsmith.service.orchestrator.store.Receipt;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.Sources;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Ticket;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Publishes what documents hold unsent, and clears it once the broker has acknowledged. */
@Singleton
final class Relay {
    private final Jobs jobs;
    private final Outcomes outcomes;
    private final Rules rules;
    private final Sources sources;
    private final Vetting vetting;
    private final Publisher publisher;
    private final Background background;

    Relay(
            Jobs jobs,
            Outcomes outcomes,
            Rules rules,
            Sources sources,
            Vetting vetting,
            Publisher publisher,
            Background background) {
        this.jobs = jobs;
        this.outcomes = outcomes;
        this.rules = rules;
        this.sources = sources;
        this.vetting = vetting;
        this.publisher = publisher;
        this.background = background;
    }

    /** A writer relays at once. This finds what a writer left behind when it died. */
    void start(@Observes StartupEvent start) {
        background.every(Duration.ofSeconds(2), "relaying", () -> {
            rules.overdue().forEach(this::send);
            jobs.overdue().forEach(id -> attempt(id, () -> jobs.find(id).ifPresent(this::send)));
        });
    }

    void sendSoon(StoredJob job) {
        if (job.unsent()) {
            background.start(() -> attempt(job.id(), () -> send(job)));
        }
    }

    private static void attempt(String job, Runnable step) {
        JobLog.within(job, () -> Background.attempt("relaying", step));
    }

    void send(StoredJob job) {
        if (!job.unsent()) {
            return;
        } else if (job.result() == null) {
            publisher.publish(List.of(
                    new Parcel(job.state().opening(), job.attempt(), job.turn().share()).outgoing()));
        } else {
            if (job.isCancelled() && !job.turn().queued()) {
                withdraw(job.origin().runId(), null);
            }
            answerAll(job);
        }
        jobs.markSent(job);
    }

    /** Spares the workers the items that a closed round did not wait for. */
    void withdrawSoon(Ticket round) {
        background.start(() -> attempt(round.job(), () -> withdraw(round.job(), round.round())));
    }

    private void withdraw(String run, @Nullable Integer round) {
        publisher.publish(List.of(
                new Outgoing(Topic.WITHDRAWALS, run, Events.write(new Withdrawal(Events.VERSION, run, round)))));
    }

    void sendSoon(Rules.Stored rule) {
        background.start(() -> Background.attempt("relaying", () -> send(rule)));
    }

    /** A revision that is withheld stays unsent. */
    void send(Rules.Stored rule) {
        if (rule.unsent() && (rule.event().retraction() != null || vetting.standing(rule.event()) == Standing.PROVED)) {
            publisher.publish(
                    List.of(new Outgoing(Topic.GENERALIZED_RULES, rule.event().key(), rule.json())));
            rules.markSent(rule.event());
        }
    }

    /**
     * Answers everyone who waits for the job, if it has ended. It runs anew where its rule no longer stands, and for
     * whoever joined it while it was being cancelled.
     */
    void answerAll(StoredJob job) {
        Result result = job.result();
        if (result == null) {
            return;
        }
        for (List<Outcomes.Entry> unsent = outcomes.unsent(job.id());
                !unsent.isEmpty();
                unsent = outcomes.unsent(job.id())) {
            List<Receipt> owed = unsent.stream()
                    .filter(entry -> !job.isCancelled() || isCancelled(entry))
                    .map(Outcomes.Entry::receipt)
                    .toList();
            if (owed.isEmpty() || !vetting.passes(result)) {
                jobs.save(job.again());
                return;
            }
            ProvedRule rule = result.rule();
            if (rule != null && result.status().equals(Status.GENERALIZED.label())) {
                owed.stream()
                        .map(Receipt::source)
                        .distinct()
                        .forEach(source -> sources.add(rule.id(), job.id(), source));
            }
            answer(owed, result);
        }
    }

    private static boolean isCancelled(Outcomes.Entry entry) {
        return entry.outcome() != null && entry.outcome().result().status().equals(Result.CANCELLED);
    }

    void answer(List<Receipt> receipts, Result result) {
        publisher.publish(receipts.stream()
                .map(receipt ->
                        new Outgoing(Topic.OUTCOMES, receipt.key(), outcomes.settle(receipt, result, vetting::passes)))
                .toList());
        outcomes.markSent(receipts);
    }

    void repeat(Receipt receipt, String event) {
        publisher.publish(List.of(new Outgoing(Topic.OUTCOMES, receipt.key(), event)));
        outcomes.markSent(List.of(receipt));
    }
}
