package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("One immutable revision of a rule, under the key ID/REVISION. The highest revision holds.")
public record RuleEvent(
        int version,

        @JsonPropertyDescription(
                "Counts from 1, and rises where more is proved, or the rule is proved again, retracted or has its sites counted.")
        int revision,

        @JsonPropertyDescription("Why the rule must no longer be used. Absent while it stands.") @Nullable
        String retraction,

        @JsonPropertyDescription(
                "refuted, operator or unproved. Only after unproved can a later revision stand. Absent means refuted.")
        @Nullable
        String retractionCause,

        ProvedRule rule,

        @JsonPropertyDescription("The source of the instance that gave this revision.")
        String source,

        @JsonPropertyDescription("That instance, as IR.") String instance,
        String job,

        @JsonPropertyDescription("Absent where no mining has counted any.") @Nullable
        List<Sites> sites) {
    /** Over all trees. */
    public long countSites() {
        return sites == null ? 0 : sites.stream().mapToLong(Sites::count).sum();
    }

    public RuleEvent with(List<Sites> other) {
        return new RuleEvent(version, revision, retraction, retractionCause, rule, source, instance, job, other);
    }

    public RuleEvent with(ProvedRule other) {
        return new RuleEvent(version, revision, retraction, retractionCause, other, source, instance, job, sites);
    }

    public String key() {
        return rule.id() + "/" + revision;
    }
}
