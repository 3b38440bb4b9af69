package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;

@JsonClassDescription("The answer to a cancellation.")
public record Cancelled(
        @JsonPropertyDescription("How many pairs had no outcome yet, and now have the status cancelled.")
        int pairs) {}
