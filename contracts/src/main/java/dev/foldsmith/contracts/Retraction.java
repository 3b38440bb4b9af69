package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;

@JsonClassDescription("An operator's request to retract a rule for good.")
public record Retraction(
        @JsonPropertyDescription("Why. It is published.") String reason) {}
