package dev.foldsmith.service.orchestrator;

/** Whether a rule may be used, and why not. */
public enum Standing {
    PROVED,
    /** Its evidence is not of the present verifier. */
    STALE,
    /** Alive2's confirmation is mandatory, and the rule lacks it. */
    UNCONFIRMED,
    RETRACTED;

    public String label() {
        return Results.word(this);
    }
}
