package dev.foldsmith.service.worker;

import dev.foldsmith.contracts.Topic;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Request;
import java.util.List;
import java.util.concurrent.CancellationException;

/** What became of a request. */
public sealed interface Answer {
    /** Answers on the calling thread. Work that the service's stop cuts short is no verdict: its request is handed back. */
    static Answer inProcess(Workers workers, Request request) {
        List<Message> messages = workers.handle(request);
        if (Thread.interrupted()) {
            throw new CancellationException("the service stops");
        }
        return new Done(messages);
    }

    /**
     * The work has ended.
     *
     * @param messages events for the orchestrator, and requests for the next services
     * @param pairs what a miner's searches found
     */
    record Done(List<Message> messages, List<String> pairs) implements Answer {
        public Done(List<Message> messages) {
            this(messages, List.of());
        }
    }

    /** The request goes to another topic as it is. */
    record Moved(Topic topic) implements Answer {}

    /** The request met a limit, and would meet it again. */
    record Stopped(String reason, long millis) implements Answer {}

    /** The process that worked on the request died. */
    record Crashed(String reason) implements Answer {}
}
