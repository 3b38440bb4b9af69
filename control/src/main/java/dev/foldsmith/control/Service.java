package dev.foldsmith.control;

import java.util.Locale;

/** The six services. */
public enum Service {
    ORCHESTRATOR,
    PROPOSER,
    SYNTAX_CHECKER,
    VERIFIER,
    PROFITABILITY,
    INSTANTIATOR;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
