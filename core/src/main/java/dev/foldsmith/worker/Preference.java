package dev.foldsmith.worker;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.workflow.Draft;
import java.util.Comparator;
import java.util.function.ToIntFunction;

/** Chooses between two rules that fire in the same places at the instance's widths. */
final class Preference {

    private Preference() {}

    static boolean favours(Rule candidate, Rule current, Draft draft, Prover prover) {
        return isBetterWritten(candidate, current)
                || (draft.proposer().equals(SearchProposer.NAME) && followsWidths(candidate, current, prover));
    }

    /** Fewer conditions, constants that follow the width, more target flags. */
    private static boolean isBetterWritten(Rule candidate, Rule current) {
        ToIntFunction<Rule> sized =
                rule -> Graph.all(Value.Sized.class, rule.pair().instructions()).size();
        ToIntFunction<Rule> flags = rule -> rule.target().instructions().stream()
                .mapToInt(instruction -> instruction.flags().size())
                .sum();
        return Comparator.comparingInt((Rule rule) -> -rule.conditions().size())
                        .thenComparingInt(sized)
                        .thenComparingInt(flags)
                        .compare(candidate, current)
                > 0;
    }

    /**
     * Whether the candidate still says something true where the current rule fails: at half the instance's widths. That
     * is enough from the search, which has tried all else. A model is told to do better.
     */
    private static boolean followsWidths(Rule candidate, Rule current, Prover prover) {
        Widths half = current.instanceWidths()
                .map(type -> type.isInteger() ? new Type.Int(Math.ceilDiv(type.bits(), 2)) : type);
        return candidate.instanceWidths().equals(current.instanceWidths())
                && current.at(half)
                        .filter(claim ->
                                prover.verify(claim, Effort.MODEST, false).kind() == Verdict.Kind.INVALID)
                        .isPresent()
                && candidate
                        .at(half)
                        .filter(claim ->
                                prover.verify(claim, Effort.MODEST, false).holds()
                                        && Prover.witness(claim, Effort.MODEST).isPresent())
                        .isPresent();
    }
}
