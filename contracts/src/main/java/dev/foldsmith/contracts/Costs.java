package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("What a source and its target cost. The uOps are absent where they could not be measured.")
public record Costs(
        @Nullable Integer uopsBefore,
        @Nullable Integer uopsAfter,
        int instructionsBefore,
        int instructionsAfter,

        @JsonPropertyDescription("Who measured, for which CPU.")
        String model) {}
