package dev.foldsmith.discover;

import dev.foldsmith.ir.Pair;
import java.util.Optional;

/** Suggests targets from outside the searches, as a model does. Nothing that it suggests is trusted. */
@FunctionalInterface
public interface Adviser {
    Adviser NONE = (_, _) -> Optional.empty();

    /**
     * A text with a function {@code @tgt}, or empty where there is nothing more to suggest.
     *
     * @param best the source, with the best target so far, or else with itself
     * @param objection the last suggestion and what is wrong with it, or empty
     */
    Optional<String> suggest(Pair best, String objection);
}
