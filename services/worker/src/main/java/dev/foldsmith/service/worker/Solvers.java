package dev.foldsmith.service.worker;

import dev.foldsmith.contracts.Topic;
import dev.foldsmith.mine.Attempt;
import dev.foldsmith.workflow.Request;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Warm solver processes, each under a deadline and a memory cap. There are as many as were ever needed at once, and one
 * on standby, since a cold start among busy processes would take longer than a newcomer's whole job.
 */
@Singleton
public final class Solvers {
    private static final Duration WATCH = Duration.ofMillis(100);

    /** A request that runs for longer will not give the standby back soon. */
    private static final Duration NEW_STANDBY_AFTER = Duration.ofSeconds(2);

    private final AtomicReference<@Nullable SolverProcess> standby = new AtomicReference<>();
    private final Deque<SolverProcess> idle = new ConcurrentLinkedDeque<>();
    private final WorkerSettings settings;
    private final Scratch scratch;
    private final io.micrometer.core.instrument.Counter starts;

    private record Loan(SolverProcess solver, boolean ofStandby) {}

    Solvers(WorkerSettings settings, Scratch scratch, MeterRegistry meters) {
        this.settings = settings;
        this.scratch = scratch;
        this.starts = meters.counter("foldsmith.solver.starts");
        idle.push(start(false));
        keepStandby();
    }

    public Answer answer(Request request, Slot slot) {
        return answer(request, slot, () -> true);
    }

    /**
     * Once the request outlasts the short limit while another share waits, it runs on only where {@code mayGoOn} grants that, and else moves to the
     * slow topic.
     */
    public Answer answer(Request request, Slot slot, BooleanSupplier mayGoOn) {
        return ask(new SolverMain.Question(request, List.of(), slot.isLowPriority()), slot, mayGoOn);
    }

    Answer search(List<Attempt> attempts, Slot slot) {
        return ask(new SolverMain.Question(null, attempts, true), slot, () -> true);
    }

    private Answer ask(SolverMain.Question question, Slot slot, BooleanSupplier mayGoOn) {
        Loan loan = borrow(slot);
        SolverProcess solver = loan.solver();
        boolean free = false;
        try {
            Answer answer = supervise(loan, question, slot, mayGoOn);
            free = answer instanceof Answer.Done || (answer instanceof Answer.Moved && solver.recall());
            return answer;
        } catch (CancellationException withdrawn) {
            free = solver.recall();
            throw withdrawn;
        } finally {
            giveBack(solver, free);
        }
    }

    private void giveBack(SolverProcess solver, boolean free) {
        // What a process keeps must leave the next request room below the cap.
        if (!free || solver.residentBytes() >= memoryBytes() * 3 / 4) {
            solver.end();
        } else if (!settings.standby() || !standby.compareAndSet(null, solver)) {
            idle.push(solver);
        }
    }

    private Answer supervise(Loan loan, SolverMain.Question question, Slot slot, BooleanSupplier mayGoOn) {
        SolverProcess solver = loan.solver();
        Duration deadline = settings.deadline().plusMillis(question.millis());
        Duration usedBefore = solver.processorTime();
        long start = System.nanoTime();
        solver.send(question);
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
            } else if (!granted && elapsed.compareTo(settings.slowAfter()) > 0 && slot.isWanted()) {
                granted = mayGoOn.getAsBoolean();
                if (!granted && isSlow(solver.processorTime().minus(usedBefore), elapsed)) {
                    return new Answer.Moved(Topic.SLOW_VERIFIER);
                }
            }
            if (loan.ofStandby() && elapsed.compareTo(NEW_STANDBY_AFTER) > 0) {
                keepStandby();
            }
        }
    }

    /**
     * A move costs the work so far. On a crowded machine every proof is late, and moving them all
     * would crowd it further, so the solver's own processor time counts first.
     */
    private boolean isSlow(Duration used, Duration elapsed) {
        return used.compareTo(settings.slowAfter()) > 0
                || elapsed.compareTo(settings.slowAfter().multipliedBy(5)) > 0;
    }

    private Loan borrow(Slot slot) {
        while (true) {
            SolverProcess solver = idle.poll();
            boolean ofStandby = solver == null && slot.isNewcomers();
            if (ofStandby) {
                solver = standby.getAndSet(null);
            }
            if (solver == null) {
                return new Loan(start(false), false);
            } else if (solver.isAlive()) {
                return new Loan(solver, ofStandby);
            }
            solver.end();
        }
    }

    private synchronized void keepStandby() {
        if (settings.standby() && standby.get() == null) {
            SolverProcess solver = start(true);
            if (!standby.compareAndSet(null, solver)) {
                idle.addLast(solver);
            }
        }
    }

    private SolverProcess start(boolean rehearsing) {
        try {
            starts.increment();
            return new SolverProcess(scratch.newSolverFolder(), memoryBytes(), rehearsing);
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
        Optional.ofNullable(standby.get()).ifPresent(SolverProcess::end);
    }
}
