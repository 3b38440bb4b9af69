package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@JsonClassDescription(
        "A rule, with all that is known of it. Of a family, the fields describe the member that covers the instance.")
public record ProvedRule(
        @JsonPropertyDescription("The same for rules that differ only in their instances and proofs.")
        String id,

        @JsonPropertyDescription("In infix form.") String text,

        @JsonPropertyDescription("As a .rule file, with all members.")
        String file,

        @JsonPropertyDescription("The file's functions as they were proved, where the target needs a freeze for that.")
        @Nullable
        String frozen,

        @JsonPropertyDescription("One @src/@tgt pair of plain IR, for alive-tv.")
        String proof,

        @JsonPropertyDescription("integer, float, vector, memory or branch, or the architecture of a rule for assembly")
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

        @Nullable Costs costs,

        @JsonPropertyDescription("Of one of the members, how it comes from the first, such as: inverted predicate.")
        @Nullable
        String relation,

        @JsonPropertyDescription("The rule's relatives, each proved and priced by itself. Absent where it has none.")
        @Nullable
        List<ProvedRule> members,

        @JsonPropertyDescription("All members in infix form, with tables of the operations in which they differ.")
        @Nullable
        String family,

        @Nullable List<FalseRelative> falseRelatives) {

    @JsonClassDescription("An obvious relative that does not hold.")
    public record FalseRelative(
            String relation,
            @JsonPropertyDescription("In infix form.") String text,
            String reason,
            Map<String, String> counterexample) {}

    /** The members but the first. */
    public List<ProvedRule> relatives() {
        return members == null ? List.of() : members;
    }

    /** What alive-tv said of the first member that it has not confirmed, or else that it confirmed them. */
    public String alive2OfAll() {
        return relatives().stream()
                .map(ProvedRule::alive2)
                .reduce(alive2, (first, next) -> first.equals("confirmed") ? next : first);
    }

    /** The same first member, with these relatives. */
    public ProvedRule withMembers(String wholeFile, @Nullable List<ProvedRule> others, @Nullable String wholeText) {
        return new ProvedRule(
                id,
                text,
                wholeFile,
                frozen,
                proof,
                domain,
                widths,
                everyWidth,
                verifier,
                alive2,
                costs,
                relation,
                others,
                wholeText,
                falseRelatives);
    }

    /** The same rule, in this place among its kin. */
    public ProvedRule related(@Nullable String toFirst, @Nullable List<FalseRelative> wrong) {
        return new ProvedRule(
                id,
                text,
                file,
                frozen,
                proof,
                domain,
                widths,
                everyWidth,
                verifier,
                alive2,
                costs,
                toFirst,
                members,
                family,
                wrong);
    }

    /** This rule in the place of another proof of it. */
    public ProvedRule inPlaceOf(ProvedRule other) {
        return related(other.relation, other.falseRelatives);
    }
}
