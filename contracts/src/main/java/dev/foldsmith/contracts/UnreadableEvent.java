package dev.foldsmith.contracts;

import static java.util.Objects.requireNonNull;

/** A record that is not the event that its topic carries. The message names the cause. */
public final class UnreadableEvent extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean later;

    public UnreadableEvent(String cause, boolean later) {
        super(cause, null, false, false);
        this.later = later;
    }

    /** Whether a later release may be able to read it. */
    public boolean isLater() {
        return later;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
