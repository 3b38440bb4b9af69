package dev.foldsmith.service.worker;

import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.SearchProposer;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Request;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * The workers, on either clock. Work of low priority is meant to run beside other work, so its budget counts processor
 * time, as that of a local miner does. Solver processes use this too.
 */
public final class TimedWorkers {
    private static final Duration BEYOND_ANY_BUDGET = Duration.ofDays(1);

    private final AtomicLong skipped = new AtomicLong();
    private final Workers onTheClock;
    private final Workers onTheProcessor;

    public TimedWorkers(Toolchain tools) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        onTheClock = new Workers(tools, new SearchProposer(), () -> System.nanoTime() + skipped.get());
        onTheProcessor =
                new Workers(tools, new SearchProposer(), () -> threads.getCurrentThreadCpuTime() + skipped.get());
    }

    /** Lets the budget of every request under way run out at once. */
    void expire() {
        skipped.addAndGet(BEYOND_ANY_BUDGET.toNanos());
        Solver.interrupt();
    }

    /** What an expired request left open must not pass for open in the next. */
    void forget() {
        Stream.of(onTheClock, onTheProcessor)
                .forEach(workers -> workers.prover(Options.Prover.BUILTIN).forget());
    }

    Workers of(boolean lowPriority) {
        return lowPriority ? onTheProcessor : onTheClock;
    }

    /** Prices the candidates of one share in one run of the tools. They have equal options of cost. */
    public void priceAhead(Share share, List<Request.Price> requests) {
        of(share.priority() == Share.Priority.LOW).priceAhead(requests);
    }

    /** Answers on the calling thread. */
    public Answer answer(Request request, Slot slot) {
        return new Answer.Done(of(slot.isLowPriority()).handle(request));
    }
}
