package dev.foldsmith.workflow;

/**
 * A candidate as a proposer wrote it, not yet trusted.
 *
 * @param text a rule file, or a plain {@code @src}/{@code @tgt} pair
 * @param change what it changes, for the trail
 * @param proposer who wrote it
 */
public record Draft(String text, String change, String proposer) {
    /** The proposer that needs no model. */
    public static final String SEARCH = "search";
}
