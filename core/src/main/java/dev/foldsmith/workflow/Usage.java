package dev.foldsmith.workflow;

import java.util.List;

/**
 * What was asked of a model.
 *
 * @param model empty where none was asked
 * @param waitMillis the time spent waiting for it, which is not worker time
 * @param failed whether a call failed for good, after which the job asks no more
 */
public record Usage(String model, int calls, long promptTokens, long replyTokens, long waitMillis, boolean failed) {
    public static final Usage NONE = new Usage("", 0, 0, 0, 0, false);

    static Usage of(List<Round> trail) {
        return trail.stream().map(Round::usage).reduce(NONE, Usage::plus);
    }

    public long tokens() {
        return promptTokens + replyTokens;
    }

    public Usage plus(Usage other) {
        return new Usage(
                model.isEmpty() ? other.model : model,
                calls + other.calls,
                promptTokens + other.promptTokens,
                replyTokens + other.replyTokens,
                waitMillis + other.waitMillis,
                failed || other.failed);
    }
}
