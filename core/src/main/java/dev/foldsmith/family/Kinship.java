package dev.foldsmith.family;

import dev.foldsmith.compare.Generality;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.verify.Verifier;
import java.util.Optional;

/** What a rule must be, besides true, to join another's family. It holds for whoever proposed it. */
public final class Kinship {
    /** An exchange may add or drop a complement on each side of an operation. */
    private static final int SIZE_SLACK = 2;

    private Kinship() {}

    /** Why the rule is no member. Empty where it may be one. */
    public static Optional<String> objection(Rule member, Rule lead, Verifier verifier) {
        if (Math.abs(member.source().size() - lead.source().size()) > SIZE_SLACK
                || member.atInstance().pair().domain()
                        != lead.atInstance().pair().domain()) {
            return Optional.of("its source is of another shape than the rule's");
        } else if (!Canonical.holds(member.source(), lead.source())) {
            return Optional.of("its source is not in InstCombine's canonical form");
        }
        return member.id().equals(lead.id()) || Generality.covers(lead, member, member.instanceWidths(), verifier)
                ? Optional.of("the rule covers it already")
                : Optional.empty();
    }
}
