package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("What one round did to the rule. The change is empty where it did nothing.")
public record TrailStep(
        String stage,
        String change,
        String rule,
        String proposer,
        long millis,
        @Nullable ModelUsage llm) {}
