package dev.foldsmith.rule;

import java.util.Locale;

/** What proved a rule for every width. They are tried in this order. */
public enum ProofMethod {
    /** Normal forms and propositional logic. */
    STRUCTURE,
    /** An automaton that reads the words bit by bit. */
    AUTOMATA,
    /** The same, by cases on the order of symbolic shift amounts and bit counts. */
    SEGMENTS,
    /** Integers modulo a symbolic power of two. */
    INTEGERS;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
