package dev.foldsmith.parametric;

/** One bit of a {@link Circuit}. It becomes a decision diagram once it is known which markers have been passed. */
sealed interface Gate {
    /** A diagram over atoms, inputs and latches. */
    record Known(int diagram) implements Gate {}

    /** Whether the time is at or past a marker. */
    record Passed(int marker) implements Gate {}

    /** If-then-else. The index is unique within its circuit. */
    record Choice(int index, Gate condition, Gate then, Gate otherwise) implements Gate {}
}
