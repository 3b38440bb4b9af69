package dev.foldsmith.service.orchestrator;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.rule.Digest;
import dev.foldsmith.service.messaging.Share;
import java.time.Duration;
import java.time.Instant;

/**
 * Gives each order its share of the workers. Single pairs that name no batch and follow each other closely are taken to
 * be one sender's, since a thousand of them would otherwise be a thousand shares.
 */
public final class Shares {
    /** Longer than a script takes between two submissions, and shorter than a person does. */
    private static final Duration GAP = Duration.ofSeconds(1);

    private String burst = "";
    private Instant first = Instant.EPOCH;
    private Instant last = Instant.EPOCH;

    /** Partitions are read side by side, so the times need not be in order. */
    public synchronized Share of(Order order, Instant sent) {
        Order.Envelope envelope = order.envelope();
        if (envelope.batch() != null || order.instances().size() > 1) {
            return new Share(envelope.priority(), Digest.of(requireNonNullElse(envelope.batch(), envelope.id())));
        }
        if (sent.isBefore(first.minus(GAP)) || sent.isAfter(last.plus(GAP))) {
            burst = Digest.of(envelope.id());
            first = sent;
            last = sent;
        }
        first = sent.isBefore(first) ? sent : first;
        last = sent.isAfter(last) ? sent : last;
        return new Share(envelope.priority(), burst);
    }
}
