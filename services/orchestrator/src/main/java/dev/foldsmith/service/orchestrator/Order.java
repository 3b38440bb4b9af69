package dev.foldsmith.service.orchestrator;

import dev.foldsmith.input.Instance;
import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.workflow.Options;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A submission, read and checked.
 *
 * @param instances never empty
 */
public record Order(Envelope envelope, List<Instance> instances, Options options, boolean reuse) {
    /**
     * What a submission says of itself.
     *
     * @param notes on what it said in vain
     */
    public record Envelope(String id, @Nullable String batch, Share.Priority priority, List<String> notes) {
        static Envelope plain(String id) {
            return new Envelope(id, null, Share.Priority.NORMAL, List.of());
        }
    }
}
