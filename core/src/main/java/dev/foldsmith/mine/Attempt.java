package dev.foldsmith.mine;

import dev.foldsmith.rule.Digest;

/** One search for a target of one graph, given as a module with {@code @src}. */
public record Attempt(String source, Approach approach) {
    /** Who searches, and for what. */
    public enum Approach {
        FEWER_INSTRUCTIONS,
        FEWER_UOPS,
        /** A model is asked for fewer instructions. */
        MODEL;

        Fold.Gain gain() {
            return this == FEWER_UOPS ? Fold.Gain.UOPS : Fold.Gain.INSTRUCTIONS;
        }
    }

    String id() {
        return Digest.of(approach + source);
    }
}
