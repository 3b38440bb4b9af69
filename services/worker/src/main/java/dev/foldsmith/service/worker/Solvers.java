package dev.foldsmith.service.worker;

import dev.foldsmith.workflow.Request;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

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
        return answer(request, Optional::empty);
    }

    /** Where the request outlasts the short limit, {@code whenSlow} is asked once, and may end it with an answer. */
    public Answer answer(Request request, Supplier<Optional<Answer>> whenSlow) {
        Duration deadline =
                settings.deadline().plusMillis(Math.max(0, request.brief().remainingMillis()));
        SolverProcess solver = borrow();
        boolean reusable = false;
        try {
            long start = System.nanoTime();
            solver.send(request);
            Answer answer = watch(solver, start, Collections.min(List.of(settings.slowAfter(), deadline)))
                    .or(whenSlow)
                    .or(() -> watch(solver, start, deadline))
                    .orElseGet(() -> new Answer.Stopped(
                            "the request outlasted its deadline of " + deadline.toSeconds() + " s",
                            deadline.toMillis()));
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

    private Optional<Answer> watch(SolverProcess solver, long start, Duration limit) {
        while (System.nanoTime() - start < limit.toNanos()) {
            Optional<Answer> answer = solver.poll(WATCH);
            if (answer.isPresent()) {
                return answer;
            } else if (solver.residentBytes() > memoryBytes()) {
                return Optional.of(new Answer.Stopped(
                        "the solver passed its memory cap of " + (memoryBytes() >> 20) + " MiB",
                        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)));
            }
        }
        return Optional.empty();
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
