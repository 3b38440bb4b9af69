package dev.foldsmith.service.messaging;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.contracts.UnreadableEvent;
import dev.foldsmith.contracts.WorkEvent;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Ticket;
import org.jspecify.annotations.Nullable;

/** A message of the workflow, with the attempt at its round and the share that it belongs to. */
public record Parcel(Message message, int attempt, Share share) {
    /** Reads an inner record, or throws {@link UnreadableEvent}. */
    public static Parcel read(byte @Nullable [] value) {
        WorkEvent event = Events.read(value, WorkEvent.class);
        if (event.message() == null || !event.message().at("/ticket/job").isTextual()) {
            throw new UnreadableEvent("the event holds no message with a ticket", false);
        }
        try {
            return new Parcel(
                    Codec.mapper().treeToValue(event.message(), Message.class),
                    event.attempt(),
                    Share.parse(event.share()));
        } catch (JsonProcessingException e) {
            throw new UnreadableEvent("not a message of the workflow: " + e.getOriginalMessage(), false);
        }
    }

    /** What follows from this message. */
    public Outgoing answer(Message next) {
        return new Parcel(next, attempt, share).outgoing();
    }

    public String key() {
        Ticket ticket = message.ticket();
        return ticket.job() + "/" + ticket.round() + "/" + ticket.item() + "/" + attempt;
    }

    /** The topic of the service that takes the message. */
    public Outgoing outgoing() {
        return to(
                switch (message) {
                    case Event _ -> Topic.VERDICTS;
                    case Request request ->
                        switch (request.worker()) {
                            case PROPOSER -> Topic.PROPOSER;
                            case SYNTAX_CHECKER -> Topic.SYNTAX_CHECKER;
                            case VERIFIER -> Topic.VERIFIER;
                            case PROFITABILITY -> Topic.PROFITABILITY;
                            case INSTANTIATOR -> Topic.INSTANTIATOR;
                        };
                });
    }

    public Outgoing to(Topic topic) {
        return new Outgoing(
                topic,
                key(),
                Events.write(
                        new WorkEvent(Events.VERSION, attempt, Codec.mapper().valueToTree(message), share.toString())));
    }
}
