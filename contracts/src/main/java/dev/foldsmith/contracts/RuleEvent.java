package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("One immutable revision of a rule, under the key ID/REVISION. The highest revision holds.")
public record RuleEvent(
        int version,

        @JsonPropertyDescription("Counts from 1, and rises where more is proved or the rule is retracted.")
        int revision,

        @JsonPropertyDescription("Why the rule must no longer be used. Absent while it stands.") @Nullable
        String retraction,

        ProvedRule rule,

        @JsonPropertyDescription("The source of the instance that gave this revision.")
        String source,

        @JsonPropertyDescription("That instance, as IR.") String instance,
        String job) {

    public String key() {
        return rule.id() + "/" + revision;
    }
}
