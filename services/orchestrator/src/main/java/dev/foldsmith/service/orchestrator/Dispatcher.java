package dev.foldsmith.service.orchestrator;

import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.service.orchestrator.store.Database;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Starts queued jobs while there are places for them. A free place goes to the share that has the fewest for its weight,
 * and the last few only to a share that has none. The database gives each place to one job, whichever orchestrator asks.
 */
@Singleton
final class Dispatcher {
    /** One place in so many is kept for shares that have no job in flight. */
    private static final int RESERVE = 4;
    /** How soon a place is used that another orchestrator freed before it died. */
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private final Jobs jobs;
    private final Relay relay;
    private final int places;
    private final Semaphore news = new Semaphore(0);
    private final List<Set<String>> heldBack = new CopyOnWriteArrayList<>();

    Dispatcher(Jobs jobs, Relay relay, OrchestratorSettings settings) {
        this.jobs = jobs;
        this.relay = relay;
        this.places = settings.maxJobs();
    }

    void start(@Observes StartupEvent start, Background background) {
        background.every(Duration.ZERO, "starting jobs", () -> {
            try {
                var _ = news.tryAcquire(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
            } catch (InterruptedException _) {
                throw new CancellationException("the service stops");
            }
            news.drainPermits();
            Database.patiently("starting jobs", this::dispatch);
        });
    }

    /** A job was queued, or has ended. */
    void wake() {
        news.release();
    }

    /** Starts none of these jobs while a step runs. */
    int holdingBack(Set<String> ids, IntSupplier step) {
        heldBack.add(ids);
        try {
            return step.getAsInt();
        } finally {
            heldBack.remove(ids);
            wake();
        }
    }

    private void dispatch() {
        List<Jobs.Running> running = new ArrayList<>(jobs.running());
        // At most half of these can have a job in flight.
        List<Share> waiting = running.size() < places ? jobs.queues(2 * places) : new ArrayList<>();
        for (Optional<Share> next = next(waiting, running); next.isPresent(); next = next(waiting, running)) {
            Share share = next.get();
            int place = IntStream.range(0, places)
                    .filter(free -> running.stream().noneMatch(job -> Objects.equals(job.place(), free)))
                    .findFirst()
                    .orElseThrow();
            Optional<StoredJob> queued =
                    jobs.next(share).filter(job -> heldBack.stream().noneMatch(ids -> ids.contains(job.id())));
            Optional<StoredJob> started = queued.flatMap(job -> jobs.save(job.starting(place)));
            if (started.isPresent()) {
                relay.sendSoon(started.get());
                running.add(new Jobs.Running(started.get().id(), share, place));
            } else if (queued.isEmpty()) {
                waiting.remove(share);
            } else {
                // Another writer was quicker, so what was read is out of date.
                wake();
                return;
            }
        }
    }

    private Optional<Share> next(List<Share> waiting, List<Jobs.Running> running) {
        int free = places - running.size();
        Map<Share, Long> held =
                running.stream().collect(Collectors.groupingBy(Jobs.Running::share, Collectors.counting()));
        return waiting.stream()
                .filter(share -> free > (held.containsKey(share) ? places / RESERVE : 0))
                .min(Comparator.comparingDouble(share -> (held.getOrDefault(share, 0L) + 1.0) / share.weight()));
    }
}
