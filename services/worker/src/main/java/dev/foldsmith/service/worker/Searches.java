package dev.foldsmith.service.worker;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.SearchAnswer;
import dev.foldsmith.contracts.SearchRequest;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.contracts.UnreadableEvent;
import dev.foldsmith.mine.Attempt;
import dev.foldsmith.rule.Digest;
import dev.foldsmith.service.messaging.Outgoing;
import dev.foldsmith.service.messaging.Publisher;
import dev.foldsmith.service.messaging.Share;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Message;

/**
 * Searches the graphs of mining clients for targets. Most have none and take milliseconds, so they come several to a
 * record, and are no jobs: the client submits what was found and is new.
 */
@Singleton
public final class Searches {
    private final Solvers solvers;
    private final Publisher publisher;

    Searches(Solvers solvers, Publisher publisher) {
        this.solvers = solvers;
        this.publisher = publisher;
    }

    /** Queues a record among the other requests of an intake. */
    public CompletionStage<Void> take(Message<byte[]> message, Intake intake) {
        return intake.take(
                message,
                record -> read(record)
                        .map(request -> new Intake.Task(
                                new Share(Share.Priority.LOW, Digest.of(request.batch())),
                                0,
                                slot -> answer(request, slot))));
    }

    private Optional<SearchRequest> read(ConsumerRecord<String, byte[]> record) {
        try {
            SearchRequest request = Events.read(record.value(), SearchRequest.class);
            if (request.id() != null
                    && request.batch() != null
                    && request.graphs() != null
                    && request.graphs().size() <= SearchRequest.MAX_GRAPHS
                    && request.graphs().stream().allMatch(graph -> graph != null && graph.source() != null)) {
                return Optional.of(request);
            }
            publisher.setAside(
                    record, "a search needs an id, a batch and up to " + SearchRequest.MAX_GRAPHS + " graphs");
        } catch (UnreadableEvent e) {
            publisher.setAside(record, e.reason());
        }
        return Optional.empty();
    }

    private void answer(SearchRequest request, Slot slot) {
        List<Attempt> attempts = request.graphs().stream()
                .map(graph -> new Attempt(
                        graph.source(),
                        graph.uops() ? Attempt.Approach.FEWER_UOPS : Attempt.Approach.FEWER_INSTRUCTIONS))
                .toList();
        Answer answer = search(attempts, slot);
        for (int start = 1; start < Intakes.MAX_STARTS && answer instanceof Answer.Crashed; start++) {
            answer = search(attempts, slot);
        }
        String fault = switch (answer) {
            case Answer.Done _, Answer.Moved _ -> null;
            case Answer.Stopped stopped -> stopped.reason();
            case Answer.Crashed crashed -> crashed.reason();
        };
        List<String> pairs =
                answer instanceof Answer.Done done ? done.pairs() : Collections.nCopies(attempts.size(), "");
        publisher.publish(List.of(new Outgoing(
                Topic.SEARCH_ANSWERS,
                Digest.of(request.id()),
                Events.write(new SearchAnswer(Events.VERSION, request.id(), pairs, fault)))));
    }

    private Answer search(List<Attempt> attempts, Slot slot) {
        try {
            return solvers.search(attempts, slot);
        } catch (UncheckedIOException e) {
            return new Answer.Crashed(e.toString());
        }
    }
}
