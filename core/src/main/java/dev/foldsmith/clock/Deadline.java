package dev.foldsmith.clock;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * The moment at which work is abandoned. It is bound to the thread that {@linkplain #run runs} the work, where each
 * long loop calls {@link #check}, and Z3 and child processes get no more than {@link #millisLeft}.
 */
public final class Deadline {
    private static final ScopedValue<Deadline> CURRENT = ScopedValue.newInstance();
    private static final long NEVER = Integer.MAX_VALUE;
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final LongSupplier clock;
    private final AtomicLong nanosAside;
    private final long end;

    private static final class Passed extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private Deadline(LongSupplier clock, AtomicLong nanosAside, long millis) {
        this.clock = clock;
        this.nanosAside = nanosAside;
        this.end = now() + Math.min(millis, NEVER) * NANOS_PER_MILLI;
    }

    /** A driver's deadline, on its clock of nanoseconds. */
    public static Deadline start(LongSupplier clock, long millis) {
        return new Deadline(clock, new AtomicLong(), millis);
    }

    /** A deadline for a part of the current work, which is never later than the whole's. */
    public static Deadline in(long millis) {
        Deadline whole = current();
        return new Deadline(whole.clock, whole.nanosAside, Math.min(millis, whole.millisLeft()));
    }

    public static Deadline current() {
        return CURRENT.isBound() ? CURRENT.get() : start(System::nanoTime, NEVER);
    }

    /** Abandons the current work if its deadline has passed. */
    public static void check() {
        if (CURRENT.isBound() && CURRENT.get().hasPassed()) {
            throw new Passed();
        }
    }

    /** Does what must not be cut short, such as waiting for a model. The current deadline stands still meanwhile. */
    public static <T> T aside(Supplier<T> work) {
        Deadline whole = current();
        long start = whole.now();
        try {
            return ScopedValue.where(CURRENT, start(whole.clock, NEVER)).call(work::get);
        } finally {
            whole.nanosAside.addAndGet(whole.now() - start);
        }
    }

    /** The work's result, or nothing where it was abandoned. */
    public <T> Optional<T> run(Supplier<T> work) {
        try {
            return Optional.of(ScopedValue.where(CURRENT, this).call(work::get));
        } catch (Passed _) {
            return Optional.empty();
        }
    }

    /** Runs work that keeps its results as it goes. */
    public void runWhileItLasts(Runnable work) {
        run(() -> {
            work.run();
            return true;
        });
    }

    /** Rounded up, so that the deadline has passed for whoever waited that long. */
    public long millisLeft() {
        return Math.max(0, Math.ceilDiv(end - now(), NANOS_PER_MILLI));
    }

    public boolean hasPassed() {
        return end - now() <= 0;
    }

    private long now() {
        return clock.getAsLong() - nanosAside.get();
    }
}
