package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@JsonClassDescription(
        "The answer to one pair of one submission. A repeated event has the same key, and the same content while its rule stands.")
public record OutcomeEvent(
        int version,
        @JsonPropertyDescription("The submission's id.") String id,
        String source,

        @JsonPropertyDescription("Which of the submission's pairs this is, from 1.")
        int pair,

        @JsonPropertyDescription("How many outcomes the submission gets.")
        int pairs,

        @JsonPropertyDescription("Absent where the pair could not be read.") @Nullable
        String job,

        Result result) {}
