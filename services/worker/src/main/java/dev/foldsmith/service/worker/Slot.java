package dev.foldsmith.service.worker;

import dev.foldsmith.service.messaging.Share;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The right to work on one request, in one intake. It belongs to the request's thread. */
public final class Slot {
    private final Share share;
    private final boolean newcomers;
    private final BooleanSupplier wanted;
    private Runnable release;

    Slot(Share share, boolean newcomers, BooleanSupplier wanted, Runnable release) {
        this.wanted = wanted;
        this.share = share;
        this.newcomers = newcomers;
        this.release = release;
    }

    /** Whether its share had no other slot here, and has had little time so far. */
    boolean isNewcomers() {
        return newcomers;
    }

    /** Whether another share waits for a slot, or the newcomers' is taken. */
    boolean isWanted() {
        return wanted.getAsBoolean();
    }

    boolean isLowPriority() {
        return share.priority() == Share.Priority.LOW;
    }

    /** Trades this slot for a free one of another intake, if there is one. */
    public boolean moveTo(Intake other) {
        Optional<Slot> free = other.queue().tryTake(share);
        free.ifPresent(slot -> {
            release();
            release = slot.release;
        });
        return free.isPresent();
    }

    /** Leaves the slot to the next request. A repeat does nothing. */
    public void release() {
        release.run();
        release = () -> {};
    }
}
