package dev.foldsmith.workflow;

/**
 * The model that a job may ask, and how much. Its endpoint and key are no part of a job.
 *
 * @param name empty where there is no model
 * @param calls the most calls for one instance
 * @param tokens the most tokens for one instance, prompts and replies together
 * @param replyTokens the most tokens for one reply, reasoning included
 */
public record ModelOptions(String name, int calls, long tokens, int replyTokens) {
    public static final ModelOptions NONE = new ModelOptions("", 0, 0, 0);
    public static final int DEFAULT_CALLS = 16;
    public static final long DEFAULT_TOKENS = 200_000;
    public static final int DEFAULT_REPLY_TOKENS = 32_000;

    public boolean isNamed() {
        return !name.isEmpty();
    }
}
