package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("One pair of one submission, as the list of jobs shows it. Equal pairs share their job.")
public record JobEntry(
        @JsonPropertyDescription("Absent where the pair could not be read.") @Nullable
        String job,

        String submission,
        @Nullable String batch,

        @JsonPropertyDescription("The source, and which of its pairs this is.")
        String name,

        @JsonPropertyDescription("When, as in ISO 8601.") String submitted,

        @JsonPropertyDescription("queued, running, or the status of its result.")
        String status,

        @JsonPropertyDescription("The rule in infix form, or why there is none. Empty until the job has ended.")
        String summary) {
    public static final String QUEUED = "queued";
    public static final String RUNNING = "running";
}
