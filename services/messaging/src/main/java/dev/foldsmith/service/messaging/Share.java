package dev.foldsmith.service.messaging;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Those jobs that together get one part of the workers: a batch, or a submission that names none. */
public record Share(Priority priority, String name) {
    /** Of the jobs that name no share: those of an earlier release, and those that prove a stored rule again. */
    public static final Share UNNAMED = new Share(Priority.NORMAL, "");

    /** How large a share is. None is ever starved. */
    public enum Priority {
        LOW(1),
        NORMAL(4),
        HIGH(16);
        private final int weight;

        Priority(int weight) {
            this.weight = weight;
        }
    }

    /** Reads what {@link #toString} gives. Anything else is the unnamed share. */
    public static Share parse(@Nullable String text) {
        return Stream.of(Priority.values())
                .filter(priority -> text != null && text.startsWith(priority + "/"))
                .map(priority -> new Share(priority, requireNonNull(text).split("/", 2)[1]))
                .findFirst()
                .orElse(UNNAMED);
    }

    public int weight() {
        return priority.weight;
    }

    @Override
    public String toString() {
        return priority + "/" + name;
    }
}
