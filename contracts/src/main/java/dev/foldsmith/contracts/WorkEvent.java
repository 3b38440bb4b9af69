package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;

@JsonClassDescription("A request or a verdict between the services, under the key JOB-RUN/ROUND/ITEM/ATTEMPT.")
public record WorkEvent(
        int version,

        @JsonPropertyDescription("How often the round was asked for before.")
        int attempt,

        @JsonPropertyDescription("The workflow's message, whose field 'type' names its kind.")
        JsonNode message) {}
