package dev.foldsmith.service.worker;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.stream.Gatherers;

/**
 * Holds back the requests of a busy group for a moment, so that one run of a tool can serve them all. A request of any
 * other group starts at once.
 */
public final class Carpool<G, T> {
    /** With fewer jobs under way, waiting could leave the other workers idle. */
    static final int BUSY_JOBS = 8;

    /** A job that has asked for nothing in this time no longer counts as under way. */
    static final Duration RECENT = Duration.ofSeconds(10);

    /** Enough arrivals to show that many jobs, though a family sends up to 16. */
    private static final int REMEMBERED = 16 * BUSY_JOBS;

    /** The most requests that one run serves, so that it stays well within its time. */
    private static final int SEATS = 32;

    private final BiConsumer<G, List<T>> prepare;
    private final Executor later;
    private final LongSupplier clock;
    private final Deque<Arrival> arrivals = new ArrayDeque<>();
    private final Map<G, List<Held<T>>> held = new HashMap<>();

    private record Arrival(Object group, String job, long time) {}

    private record Held<T>(T request, Runnable start) {}

    /**
     * @param prepare does what the held requests of one group have in common
     * @param later runs a task once the moment has passed
     */
    public Carpool(BiConsumer<G, List<T>> prepare, Executor later, LongSupplier clock) {
        this.prepare = prepare;
        this.later = later;
        this.clock = clock;
    }

    /** Starting must not block. */
    public void admit(G group, String job, T request, Runnable start) {
        if (!hold(group, job, new Held<>(request, start))) {
            start.run();
        }
    }

    private synchronized boolean hold(G group, String job, Held<T> request) {
        long now = clock.getAsLong();
        arrivals.add(new Arrival(group, job, now));
        while (arrivals.size() > REMEMBERED || now - arrivals.element().time > RECENT.toNanos()) {
            arrivals.remove();
        }
        long jobs = arrivals.stream()
                .filter(each -> each.group.equals(group))
                .map(Arrival::job)
                .distinct()
                .count();
        if (jobs < BUSY_JOBS) {
            return false;
        }
        if (!held.containsKey(group)) {
            later.execute(() -> release(group));
        }
        held.computeIfAbsent(group, _ -> new ArrayList<>()).add(request);
        return true;
    }

    private void release(G group) {
        List<Held<T>> waiting;
        synchronized (this) {
            waiting = requireNonNull(held.remove(group));
            if (waiting.size() == 1) {
                // Nobody joined, so the group's other jobs may have ended.
                arrivals.removeIf(each -> each.group.equals(group));
            }
        }
        try {
            waiting.stream()
                    .map(Held::request)
                    .gather(Gatherers.windowFixed(SEATS))
                    .forEach(some -> prepare.accept(group, some));
        } finally {
            waiting.forEach(each -> each.start.run());
        }
    }
}
