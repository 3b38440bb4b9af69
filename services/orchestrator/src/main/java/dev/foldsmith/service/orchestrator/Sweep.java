package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.Topic;
import dev.foldsmith.service.messaging.Broker;
import dev.foldsmith.service.messaging.JobLog;
import dev.foldsmith.service.messaging.Outages;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Ticket;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;

/**
 * Asks again for work that is lost, and never for work that is queued or running. It notes which rounds are open, then
 * waits until each inner topic in turn has been worked off up to its end. A service commits a record only after it has
 * published what follows from it, so a round that is still open then has nothing left anywhere. No clock is involved.
 */
@Singleton
final class Sweep {
    private static final Logger LOG = Logger.getLogger(Sweep.class);
    private static final Duration POLL = Duration.ofMillis(500);

    private final Jobs jobs;
    private final Broker broker;
    private final Driver driver;
    private final Relay relay;
    private final Metrics metrics;
    private final OrchestratorSettings settings;

    Sweep(Jobs jobs, Broker broker, Driver driver, Relay relay, Metrics metrics, OrchestratorSettings settings) {
        this.jobs = jobs;
        this.broker = broker;
        this.driver = driver;
        this.relay = relay;
        this.metrics = metrics;
        this.settings = settings;
    }

    void start(@Observes StartupEvent start, Background background) {
        background.every(settings.sweepEvery(), "sweeping", this::sweep);
    }

    private void sweep() {
        List<Jobs.Waiting> rounds = jobs.waiting();
        if (rounds.isEmpty()) {
            return;
        }
        Topic.ROUTE.forEach(this::awaitDrained);
        for (Jobs.Waiting waiting : rounds) {
            String id = StoredJob.Origin.idOf(waiting.round().job());
            JobLog.within(
                    id,
                    () -> Background.attempt(
                            "sweeping",
                            () -> jobs.find(id)
                                    .filter(job -> job.result() == null
                                            && waiting.equals(new Jobs.Waiting(
                                                    job.state().opening().ticket(), job.attempt())))
                                    .ifPresent(this::recover)));
        }
    }

    private void awaitDrained(Topic topic) {
        Map<TopicPartition, Long> ends = broker.ends(topic);
        while (broker.unfinished(topic, ends) > 0) {
            Outages.pause(POLL);
        }
    }

    private void recover(StoredJob job) {
        Ticket round = job.state().opening().ticket();
        if (job.attempt() < settings.resends()) {
            jobs.save(job.askingAgain()).ifPresent(saved -> {
                LOG.warnf("work of round %d was lost, and is asked for again", round.round());
                metrics.resent();
                relay.send(saved);
            });
            return;
        }
        List<Event> known = job.state().events();
        int count = !known.isEmpty() && known.getFirst() instanceof Event.FannedOut fanOut ? fanOut.count() : 0;
        String reason = "the work was lost " + (job.attempt() + 1) + " times";
        driver.record(
                job.id(),
                IntStream.rangeClosed(0, count)
                        .<Event>mapToObj(item -> new Event.Faulted(round.forItem(item), 0, reason))
                        .toList());
    }
}
