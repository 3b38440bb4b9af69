package dev.foldsmith.mine;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.rule.Family;
import dev.foldsmith.workflow.Options;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The dear part of mining: searches and jobs, which do not depend on one another. What goes in and comes out is JSON to
 * {@link dev.foldsmith.workflow.Codec}, so it may be done elsewhere. Work that was put off, as by the deadline, is left
 * out of the answer.
 */
public interface Prospecting {
    /** A job of the workflow. */
    record Order(String instance, Options options) {}

    /** What a job gave: its rules, or none, and the first one's proof as a plain pair. */
    record Yield(@Nullable Family family, String proof) {}

    /** What {@link Prospector#search} gives for each attempt. */
    Map<Attempt, String> search(List<Attempt> attempts, Deadline deadline);

    Map<Order, Yield> generalize(List<Order> orders, Deadline deadline);
}
