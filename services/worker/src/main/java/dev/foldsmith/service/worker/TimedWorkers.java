package dev.foldsmith.service.worker;

import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.SearchProposer;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Request;
import java.lang.management.ManagementFactory;

/**
 * The workers, on either clock. Work of low priority is meant to run beside other work, so its budget counts processor
 * time, as that of a local miner does. Solver processes use this too.
 */
public final class TimedWorkers {
    private final Workers onTheClock;
    private final Workers onTheProcessor;

    public TimedWorkers(Toolchain tools) {
        onTheClock = new Workers(tools);
        onTheProcessor =
                new Workers(tools, new SearchProposer(), ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
    }

    Workers of(boolean lowPriority) {
        return lowPriority ? onTheProcessor : onTheClock;
    }

    /** Answers on the calling thread. */
    public Answer answer(Request request, Slot slot) {
        return new Answer.Done(of(slot.isLowPriority()).handle(request));
    }
}
