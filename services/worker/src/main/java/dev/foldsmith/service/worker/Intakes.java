package dev.foldsmith.service.worker;

import dev.foldsmith.contracts.UnreadableEvent;
import dev.foldsmith.service.messaging.Commits;
import dev.foldsmith.service.messaging.JobLog;
import dev.foldsmith.service.messaging.Latencies;
import dev.foldsmith.service.messaging.Parcel;
import dev.foldsmith.service.messaging.Publisher;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Request;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jboss.logging.Logger;

/** Sees each request through to a published answer, whatever its handler does. */
@Singleton
public final class Intakes {
    private static final Logger LOG = Logger.getLogger(Intakes.class);
    static final int MAX_STARTS = 3;

    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().stackSize(16 << 20).name("intake-", 0).factory());
    private final WorkerSettings settings;
    private final Publisher publisher;
    private final Scratch scratch;
    private final Withdrawals withdrawals;
    private final Commits.Strategy commits;
    private final MeterRegistry meters;
    private final AtomicInteger running = new AtomicInteger();
    private volatile boolean stopping;

    Intakes(
            WorkerSettings settings,
            Publisher publisher,
            Scratch scratch,
            Withdrawals withdrawals,
            @Identifier("persistent") Commits.Strategy commits,
            MeterRegistry meters) {
        this.withdrawals = withdrawals;
        this.commits = commits;
        this.settings = settings;
        this.publisher = publisher;
        this.scratch = scratch;
        this.meters = meters;
        Gauge.builder("foldsmith.requests.running", running::get).register(meters);
    }

    public Intake open(Intake.Handler handler) {
        return new Intake(this, settings.slots(), handler);
    }

    /** An intake for requests that need no solver, and so no process of their own. */
    public Intake openInProcess() {
        return open(new TimedWorkers(Toolchain.discover())::answer);
    }

    void run(Runnable task) {
        try {
            threads.execute(() -> {
                try {
                    task.run();
                } catch (CancellationException _) {
                    // The record stays unacknowledged, so the partition's next owner gets it.
                }
            });
        } catch (java.util.concurrent.RejectedExecutionException _) {
            LOG.debug("a record came after the stop, and stays unacknowledged");
        }
    }

    /** The record's request. Anything else is set aside. */
    Optional<Parcel> read(ConsumerRecord<String, byte[]> record) {
        try {
            Parcel parcel = Parcel.read(record.value());
            if (parcel.message() instanceof Request) {
                return Optional.of(parcel);
            }
            publisher.setAside(record, "a verdict on a topic for requests");
        } catch (UnreadableEvent e) {
            publisher.setAside(record, e.reason());
        }
        return Optional.empty();
    }

    /** A record is left to others where the service stops, or has lost its partition. */
    boolean mayStart(ConsumerRecord<String, byte[]> record) {
        return !stopping && commits.owns(record);
    }

    /** Returns once the record may be acknowledged. */
    void work(ConsumerRecord<String, byte[]> record, Parcel parcel, Function<Request, Answer> handler) {
        Request request = (Request) parcel.message();
        running.incrementAndGet();
        try {
            JobLog.within(
                    request.ticket().job(),
                    () -> withdrawals.whileWanted(parcel, () -> deliver(record, parcel, request, handler)));
        } finally {
            running.decrementAndGet();
        }
    }

    private void deliver(
            ConsumerRecord<String, byte[]> record, Parcel parcel, Request request, Function<Request, Answer> handler) {
        String tally = record.topic() + "/" + record.partition() + "/" + record.offset() + "/" + parcel.key();
        try {
            Answer answer = persevere(tally, request, handler);
            handBackIfInterrupted();
            switch (answer) {
                case Answer.Done done ->
                    publisher.publish(
                            done.messages().stream().map(parcel::answer).toList());
                case Answer.Moved moved -> publisher.publish(List.of(parcel.to(moved.topic())));
                case Answer.Stopped stopped -> fault(parcel, stopped.reason(), stopped.millis());
                case Answer.Crashed crashed ->
                    abandon(
                            record,
                            parcel,
                            "the request ended its worker " + MAX_STARTS + " times: " + crashed.reason());
            }
        } catch (CancellationException handedBack) {
            throw handedBack;
        } catch (RuntimeException | StackOverflowError e) {
            handBackIfInterrupted();
            LOG.error("a request failed", e);
            abandon(record, parcel, e.toString());
        }
    }

    /** What a handler gives or throws once a stop or a cancellation has cut it short is no verdict. */
    private static void handBackIfInterrupted() {
        if (Thread.interrupted()) {
            throw new CancellationException("the request was cut short");
        }
    }

    /** The tally is on disk, so that it also counts starts that took the whole service down. */
    private Answer persevere(String tally, Request request, Function<Request, Answer> handler) {
        Answer answer = new Answer.Crashed("the service died");
        Timer.Sample time = Timer.start();
        try {
            for (int start = 0;
                    answer instanceof Answer.Crashed && start < MAX_STARTS && scratch.begin(tally) <= MAX_STARTS;
                    start++) {
                answer = handler.apply(request);
            }
        } finally {
            scratch.end(tally);
        }
        time.stop(Timer.builder("foldsmith.request")
                .tag("kind", request.getClass().getSimpleName())
                .tag("answer", answer.getClass().getSimpleName())
                .serviceLevelObjectives(Latencies.buckets())
                .register(meters));
        return answer;
    }

    private void abandon(ConsumerRecord<String, byte[]> record, Parcel parcel, String reason) {
        publisher.setAside(record, reason);
        fault(parcel, reason, 0);
    }

    private void fault(Parcel parcel, String reason, long millis) {
        LOG.warnf("item %s ends on a fault: %s", parcel.key(), reason);
        Event fault = new Event.Faulted(parcel.message().ticket(), millis, reason);
        publisher.publish(List.of(parcel.answer(fault)));
    }

    /** Running requests get some time to finish. The rest are interrupted, and so handed back. */
    void stop(@Observes ShutdownEvent stop) throws InterruptedException {
        stopping = true;
        threads.shutdown();
        if (!threads.awaitTermination(settings.drain().toMillis(), TimeUnit.MILLISECONDS)) {
            LOG.infof("handing back %d requests", running.get());
            threads.shutdownNow();
            threads.awaitTermination(5, TimeUnit.SECONDS);
        }
    }
}
