package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("What the searches of one request found.")
public record SearchAnswer(
        int version,
        String id,

        @JsonPropertyDescription("For each graph in order, a module with @src and @tgt, or an empty text.")
        List<String> pairs,

        @JsonPropertyDescription("Why the searches could not be made, and all texts are empty.") @Nullable
        String fault) {}
