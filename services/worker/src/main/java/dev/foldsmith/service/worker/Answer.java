package dev.foldsmith.service.worker;

import dev.foldsmith.contracts.Topic;
import dev.foldsmith.workflow.Message;
import java.util.List;

/** What became of a request. */
public sealed interface Answer {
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
