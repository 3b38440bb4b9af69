package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("Tells every worker that some requests of a job need no answer any more.")
public record Withdrawal(
        int version,

        @JsonPropertyDescription("The run of a job, as tickets name it.")
        String run,

        @JsonPropertyDescription(
                "The last round that is withdrawn. Absent where the job is cancelled, which also ends its running requests.")
        @Nullable
        Integer round) {}
