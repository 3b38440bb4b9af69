package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;

@JsonClassDescription("What a round asked of a language model.")
public record ModelUsage(String model, int calls, long promptTokens, long replyTokens) {}
