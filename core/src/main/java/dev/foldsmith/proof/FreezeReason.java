package dev.foldsmith.proof;

import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Op;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.UndefExpansion;
import dev.foldsmith.verify.Verdict;
import java.util.Optional;

/** Why a rule's target has a freeze. */
public enum FreezeReason {
    COUNTEREXAMPLE("needed: without it, undef has a counterexample"),
    UNPROVED("a precaution: undef has no known counterexample, and no proof at all of the rule's widths");

    private final String description;

    FreezeReason(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    /** Empty for a rule without a freeze. A counterexample is sought at the narrowest proved widths that are not special. */
    public static Optional<FreezeReason> of(Rule rule) {
        if (!rule.evidence().freeze() || Freezes.exposed(rule.pair()).isEmpty()) {
            return Optional.empty();
        }
        // Where the source freezes, the expansion ties its choices, and so can prove but not refute.
        boolean refuted = !rule.source().has(Op.FREEZE)
                && rule.evidence().proved().stream()
                        .filter(widths ->
                                widths.largest() >= Widths.LEAST_HALVED || widths.equals(rule.instanceWidths()))
                        .limit(1)
                        .flatMap(widths -> rule.at(widths).flatMap(UndefExpansion::of).stream())
                        .anyMatch(claim -> Prover.verifyPlainly(claim).kind() == Verdict.Kind.INVALID);
        return Optional.of(refuted ? COUNTEREXAMPLE : UNPROVED);
    }
}
