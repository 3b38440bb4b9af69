package dev.foldsmith.search;

import dev.foldsmith.rule.Rule;
import dev.foldsmith.proof.RuleProver;
/** What the strategies of one request share: a prover, and the time that is left. */
public final class Search {
    private final RuleProver prover;
    private final long deadline;

    public Search(RuleProver prover, long budgetMillis) {
        this.prover = prover;
        this.deadline = System.nanoTime() + Math.min(budgetMillis, Integer.MAX_VALUE) * 800_000;
    }

    /** A fifth of the budget is kept back for checking what was found. */
    long remainingMillis() {
        return (deadline - System.nanoTime()) / 1_000_000;
    }

    boolean hasTime() {
        return remainingMillis() > 0;
    }

    RuleProver prover() {
        return prover;
    }

    /** Whether the rule is proved at its instance's widths, or at reduced ones after a time-out. */
    boolean proves(Rule rule) {
        return hasTime() && rule.at(rule.instanceWidths()).isPresent() && prover.proveOrReduce(rule, remainingMillis()).verdict().holds();
    }
}
