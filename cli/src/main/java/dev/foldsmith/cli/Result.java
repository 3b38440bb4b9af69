package dev.foldsmith.cli;

import dev.foldsmith.input.Instance;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;

/** What became of an instance, and the milliseconds from the start of its own work to the end. */
public record Result(Instance instance, Outcome outcome, long millis) {
    /** A fault is no claim about the pair, so it is reported as {@code unknown}, with its reason. */
    public String status() {
        return (outcome.status() == Status.FAILED ? Status.UNKNOWN : outcome.status()).label();
    }
}
