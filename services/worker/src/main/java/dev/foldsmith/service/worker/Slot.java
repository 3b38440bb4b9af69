package dev.foldsmith.service.worker;

import java.util.concurrent.Semaphore;

/** The right to work on one request, in one lane. */
public final class Slot {
    private Semaphore lane;

    Slot(Semaphore lane) {
        this.lane = lane;
    }

    /** Trades this slot for a free one of another lane, if there is one. */
    public boolean moveTo(Lane other) {
        if (!other.slots().tryAcquire()) {
            return false;
        }
        lane.release();
        lane = other.slots();
        return true;
    }

    void release() {
        lane.release();
    }
}
