package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("A request or a verdict between the services, under the key JOB-RUN/ROUND/ITEM/ATTEMPT.")
public record WorkEvent(
        int version,

        @JsonPropertyDescription("How often the round was asked for before.")
        int attempt,

        @JsonPropertyDescription("The workflow's message, whose field 'type' names its kind.")
        JsonNode message,

        @JsonPropertyDescription("Whose share of the workers a request uses: its priority, a slash and a name.")
        @Nullable
        String share) {}
