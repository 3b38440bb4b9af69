package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("One immutable revision of a rule, under the key ID/REVISION. The highest revision holds.")
public record RuleEvent(
        int version,

        @JsonPropertyDescription(
                "Counts from 1, and rises where more is proved, or the rule is proved again or retracted.")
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
        String job) {

    public RuleEvent with(ProvedRule other) {
        return new RuleEvent(version, revision, retraction, retractionCause, other, source, instance, job);
    }

    public String key() {
        return rule.id() + "/" + revision;
    }
}
