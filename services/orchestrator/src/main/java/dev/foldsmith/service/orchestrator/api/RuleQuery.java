package dev.foldsmith.service.orchestrator.api;

import dev.foldsmith.service.orchestrator.store.Rules;
import jakarta.ws.rs.QueryParam;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameters that filter rules. */
public record RuleQuery(
        @Parameter(description = "float, vector, memory or branch, among others or alone; or integer, for none of them")
        @QueryParam("domain")
        @Nullable
        String domain,

        @Parameter(description = "confirmed, unconfirmed or unchecked") @QueryParam("alive2") @Nullable
        String alive2,

        @Parameter(description = "Words that must all be in the infix form or the IR, or start the id")
        @QueryParam("q")
        @Nullable
        String text,

        @Parameter(description = "The retracted rules, in place of those that stand") @QueryParam("retracted")
        boolean retracted,

        @Parameter(
                description =
                        "The rules that are being proved again or lack a mandatory confirmation, in place of those that stand")
        @QueryParam("withheld")
        boolean withheld,

        @Parameter(description = "id, the default, or sites for the rules with the most sites first")
        @QueryParam("sort")
        @Nullable
        String sort) {
    private static final int MAX_TEXT = 1000;

    Rules.Filter filter(boolean requireAlive2) {
        if (text != null && text.length() > MAX_TEXT) {
            throw Problem.raise(400, "q is past the limit of " + MAX_TEXT + " characters");
        } else if (retracted && withheld) {
            throw Problem.raise(400, "ask for the retracted rules or the withheld ones, not both");
        } else if (sort != null && !sort.matches("id|sites")) {
            throw Problem.raise(400, "sort must be id or sites");
        }
        Rules.Group group = retracted ? Rules.Group.RETRACTED : withheld ? Rules.Group.WITHHELD : Rules.Group.STANDING;
        return new Rules.Filter(domain, alive2, text, group, requireAlive2, "sites".equals(sort));
    }
}
