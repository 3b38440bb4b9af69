package dev.foldsmith.service.orchestrator.store;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.rule.Digest;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pair of one submission, which is owed one outcome.
 *
 * @param name the source, and which of its pairs this is
 * @param job absent where the pair could not be read
 * @param subject what tells this pair from another that was submitted under the same id
 */
public record Receipt(
        Submitted submission,
        String source,
        String name,
        int pair,
        @Nullable String job,
        String subject) {
    /**
     * What the receipts of one submission have in common.
     *
     * @param id the submitter's correlation id
     * @param notes on the submission itself, for each of its outcomes
     */
    public record Submitted(String id, @Nullable String batch, Instant time, int pairs, List<String> notes) {}

    /** The key of the outcome, on the topic and in the database. */
    public String key() {
        return submission.id() + "/" + Digest.of(source + "\n" + pair + "/" + submission.pairs() + "\n" + subject);
    }

    public OutcomeEvent outcome(Result result) {
        return new OutcomeEvent(
                Events.VERSION,
                submission.id(),
                source,
                pair,
                submission.pairs(),
                job,
                result.noting(submission.notes()));
    }
}
