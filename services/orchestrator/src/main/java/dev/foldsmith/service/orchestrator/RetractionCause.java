package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.RuleEvent;

/** Why a rule is retracted. */
public enum RetractionCause {
    REFUTED,
    OPERATOR,
    /** Nothing speaks against the rule, so a later proof brings it back. */
    UNPROVED;

    String label() {
        return Results.word(this);
    }

    static boolean isFinal(RuleEvent event) {
        return event.retraction() != null && !UNPROVED.label().equals(event.retractionCause());
    }
}
