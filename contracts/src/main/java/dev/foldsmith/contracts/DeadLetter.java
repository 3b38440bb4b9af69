package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("A record that a service could not work on.")
public record DeadLetter(
        int version,
        String reason,
        String topic,
        int partition,
        long offset,
        @Nullable String key,

        @JsonPropertyDescription("In Base64. Absent where it was null, or larger than 4 MiB.") @Nullable
        String value) {

    public static final int MAX_VALUE_BYTES = 4 << 20;
}
