package dev.foldsmith.service.orchestrator.store;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.rule.Digest;
import org.jspecify.annotations.Nullable;

/**
 * One pair of one submission, which is owed one outcome.
 *
 * @param id the submitter's correlation id
 * @param job absent where the pair could not be read
 * @param subject what tells this pair from another that was submitted under the same id
 */
public record Receipt(
        String id,
        String source,
        int pair,
        int pairs,
        @Nullable String job,
        String subject) {
    /** The key of the outcome, on the topic and in the database. */
    public String key() {
        return id + "/" + Digest.of(source + "\n" + pair + "/" + pairs + "\n" + subject);
    }

    public OutcomeEvent outcome(Result result) {
        return new OutcomeEvent(Events.VERSION, id, source, pair, pairs, job, result);
    }
}
