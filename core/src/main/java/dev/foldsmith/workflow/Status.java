package dev.foldsmith.workflow;

import java.util.Locale;

/** How a job ended. */
public enum Status {
    GENERALIZED,
    UNCHANGED,
    INVALID,
    UNPROFITABLE,
    UNKNOWN,
    UNSUPPORTED,
    MALFORMED,
    /** A worker failed, or Alive2 refuted what the built-in verifier had proved. */
    FAILED;

    public boolean hasRule() {
        return this == GENERALIZED || this == UNCHANGED;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
