package dev.foldsmith.service.worker;

import java.util.concurrent.Semaphore;

/** The right to work on one request, in one intake. */
public final class Slot {
    private Semaphore intake;

    Slot(Semaphore intake) {
        this.intake = intake;
    }

    /** Trades this slot for a free one of another intake, if there is one. */
    public boolean moveTo(Intake other) {
        if (!other.slots().tryAcquire()) {
            return false;
        }
        intake.release();
        intake = other.slots();
        return true;
    }

    void release() {
        intake.release();
    }
}
