package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("How one instance ended.")
public record Result(
        @JsonPropertyDescription(
                "generalized, unchanged, invalid, unprofitable, unknown, unsupported, malformed, failed or cancelled")
        String status,

        @JsonPropertyDescription("Why there is no rule, or empty.")
        String reason,

        Map<String, String> counterexample,
        @Nullable ProvedRule rule,
        @Nullable Withheld withheld,

        @JsonPropertyDescription("Whether a stored rule answered, without a search.")
        boolean reused,

        @Nullable Costs instanceCosts,
        List<TrailStep> trail,
        List<String> notes,
        @JsonPropertyDescription("The worker time spent.") long millis,

        @JsonPropertyDescription("Whether the budget cut the job short.")
        boolean exhausted) {

    @JsonClassDescription("The rule that the job found, where it may not be used.")
    public record Withheld(
            @JsonPropertyDescription("The rule's id.") String rule,

            @JsonPropertyDescription("retracted, stale or unconfirmed")
            String standing) {}

    /** The status of a pair that somebody cancelled. */
    public static final String CANCELLED = "cancelled";

    /** This result with further notes. */
    public Result noting(List<String> more) {
        List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new Result(
                status, reason, counterexample, rule, withheld, reused, instanceCosts, trail, all, millis, exhausted);
    }

    /** The result of an instance that was not worked on. */
    public static Result refused(String status, String reason) {
        return new Result(status, reason, Map.of(), null, null, false, null, List.of(), List.of(), 0, false);
    }
}
