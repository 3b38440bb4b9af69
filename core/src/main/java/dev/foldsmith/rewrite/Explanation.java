package dev.foldsmith.rewrite;

import java.util.List;

/** Whether a rule fires in a function, or else how near it comes. */
public sealed interface Explanation {
    /** The lines at which it would be applied if that were the first rewrite, in order. */
    record Fires(List<Integer> lines) implements Explanation {}

    /**
     * The step that stopped the match which got furthest.
     *
     * @param line where that match's root is, or 0 where none began
     * @param detail what the match had found, or how the function differs from the source; may be empty
     * @param progress how many steps and values had matched. It serves to compare the misses of related rules.
     */
    record Fails(Step step, int line, String detail, int progress) implements Explanation {}
}
