package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("A rule, with all that is known of it.")
public record ProvedRule(
        @JsonPropertyDescription("The same for rules that differ only in their instances and proofs.")
        String id,

        @JsonPropertyDescription("In infix form.") String text,
        @JsonPropertyDescription("As a .rule file.") String file,

        @JsonPropertyDescription("The file's functions as they were proved, where the target needs a freeze for that.")
        @Nullable
        String frozen,

        @JsonPropertyDescription("One @src/@tgt pair of plain IR, for alive-tv.")
        String proof,

        @JsonPropertyDescription("integer, float, vector, memory or branch")
        String domain,

        @JsonPropertyDescription(
                "Widths at which the rule is proved, such as W=i8. They are all, unless everyWidth is true.")
        List<String> widths,

        @JsonPropertyDescription("True where the rule is proved at every width that its file's width predicate admits.")
        @Nullable
        Boolean everyWidth,

        @JsonPropertyDescription("Who proved it: builtin or alive2. Empty in a retraction, which claims no proof.")
        String verifier,

        @JsonPropertyDescription("What alive-tv said of the proof: confirmed, unconfirmed or unchecked.")
        String alive2,

        @Nullable Costs costs) {}
