package dev.foldsmith.service.worker;

import dev.foldsmith.contracts.Topic;
import dev.foldsmith.workflow.Request;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BooleanSupplier;

/** Warm solver processes, each under a deadline and a memory cap. There are as many as were ever needed at once. */
@Singleton
public final class Solvers {
    private static final Duration WATCH = Duration.ofMillis(100);

    private final Deque<SolverProcess> idle = new ConcurrentLinkedDeque<>();
    private final WorkerSettings settings;
    private final Scratch scratch;
    private final io.micrometer.core.instrument.Counter starts;

    Solvers(WorkerSettings settings, Scratch scratch, MeterRegistry meters) {
        this.settings = settings;
        this.scratch = scratch;
        this.starts = meters.counter("foldsmith.solver.starts");
        idle.push(start());
    }

    public Answer answer(Request request) {
        return answer(request, () -> true);
    }

    /**
     * Once the request outlasts the short limit, it runs on only where {@code mayGoOn} grants that, and else moves to the
     * slow topic.
     */
    public Answer answer(Request request, BooleanSupplier mayGoOn) {
        SolverProcess solver = borrow();
        boolean reusable = false;
        try {
            Answer answer = supervise(solver, request, mayGoOn);
            // What a process keeps must leave the next request room below the cap.
            reusable = answer instanceof Answer.Done && solver.residentBytes() < memoryBytes() * 3 / 4;
            return answer;
        } finally {
            if (reusable) {
                idle.push(solver);
            } else {
                solver.end();
            }
        }
    }

    private Answer supervise(SolverProcess solver, Request request, BooleanSupplier mayGoOn) {
        Duration deadline =
                settings.deadline().plusMillis(Math.max(0, request.brief().remainingMillis()));
        Duration usedBefore = solver.processorTime();
        long start = System.nanoTime();
        solver.send(request);
        boolean granted = false;
        while (true) {
            Optional<Answer> answer = solver.poll(WATCH);
            Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
            if (answer.isPresent()) {
                return answer.get();
            } else if (solver.residentBytes() > memoryBytes()) {
                return new Answer.Stopped(
                        "the solver passed its memory cap of " + (memoryBytes() >> 20) + " MiB", elapsed.toMillis());
            } else if (elapsed.compareTo(deadline) > 0) {
                return new Answer.Stopped(
                        "the request outlasted its deadline of " + deadline.toSeconds() + " s", elapsed.toMillis());
            } else if (!granted && elapsed.compareTo(settings.slowAfter()) > 0) {
                granted = mayGoOn.getAsBoolean();
                if (!granted && isSlow(solver.processorTime().minus(usedBefore), elapsed)) {
                    return new Answer.Moved(Topic.SLOW_VERIFIER);
                }
            }
        }
    }

    /**
     * A move costs the warm process and the work so far. On a crowded machine every proof is late, and moving them all
     * would crowd it further, so the solver's own processor time counts first.
     */
    private boolean isSlow(Duration used, Duration elapsed) {
        return used.compareTo(settings.slowAfter()) > 0
                || elapsed.compareTo(settings.slowAfter().multipliedBy(5)) > 0;
    }

    private SolverProcess borrow() {
        for (SolverProcess solver = idle.poll(); solver != null; solver = idle.poll()) {
            if (solver.isAlive()) {
                return solver;
            }
            solver.end();
        }
        return start();
    }

    private SolverProcess start() {
        try {
            starts.increment();
            return new SolverProcess(scratch.newSolverFolder(), memoryBytes());
        } catch (IOException e) {
            throw new UncheckedIOException("a solver process could not be started", e);
        }
    }

    private long memoryBytes() {
        return settings.memory().asLongValue();
    }

    @PreDestroy
    void close() {
        idle.forEach(SolverProcess::end);
    }
}
