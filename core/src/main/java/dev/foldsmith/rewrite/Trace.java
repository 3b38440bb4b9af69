package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Value;

/** Watches how far matches get. A match is valid only during the call. */
public interface Trace {
    Trace NONE = new Trace() {};

    /** The plan's step with this index is about to be tried. */
    default void step(Match match, int index) {}

    /** A value of the rule is about to be matched with one of the host, after so many others have matched. */
    default void value(Match match, int matched, Value pattern, Value host) {}
}
