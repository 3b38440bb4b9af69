package dev.foldsmith.service.orchestrator;

import dev.foldsmith.service.messaging.Outages;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.jboss.logging.Logger;

/** The orchestrator's own threads, which end with it. */
@Singleton
final class Background {
    private static final Logger LOG = Logger.getLogger(Background.class);

    /** How many pairs are stored at once. It leaves most of the driver's 100 connections to others. */
    static final int WRITERS = 8;

    private final ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform()
            .daemon()
            .stackSize(16 << 20)
            .name("orchestrator-", 0)
            .factory());

    /** After the stop, a task is dropped: its record stays unacknowledged, or its document unsent. */
    private void execute(Runnable task) {
        try {
            threads.execute(task);
        } catch (java.util.concurrent.RejectedExecutionException _) {
            LOG.debug("a task came after the stop");
        }
    }

    /** Runs a step whose failure is made up for later. */
    static void attempt(String doing, Runnable step) {
        try {
            step.run();
        } catch (CancellationException stop) {
            throw stop;
        } catch (RuntimeException e) {
            LOG.warnf("%s failed: %s", doing, e.toString());
        }
    }

    /** Maps items several at a time, in order, so that their writes share the database's waits for its disk. */
    static <T, R> List<R> sideBySide(List<T> items, Function<T, R> step) {
        return items.size() == 1
                ? List.of(step.apply(items.getFirst()))
                : items.stream().gather(Gatherers.mapConcurrent(WRITERS, step)).toList();
    }

    /** The stage never completes where the stop cuts the task short, so that its channel doesn't count as failed. */
    CompletionStage<Void> start(Runnable task) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        execute(() -> {
            try {
                task.run();
                done.complete(null);
            } catch (RuntimeException | Error e) {
                if (!threads.isShutdown()) {
                    LOG.error("a task failed", e);
                    done.completeExceptionally(e);
                }
            }
        });
        return done;
    }

    void every(Duration pause, String doing, Runnable step) {
        start(() -> {
            while (!threads.isShutdown()) {
                Outages.pause(pause);
                attempt(doing, step);
            }
        });
    }

    boolean isStopping() {
        return threads.isShutdown();
    }

    void stop(@Observes ShutdownEvent stop) throws InterruptedException {
        threads.shutdownNow();
        threads.awaitTermination(5, TimeUnit.SECONDS);
    }
}
