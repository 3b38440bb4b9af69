package dev.foldsmith.worker;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.workflow.Draft;
import java.util.Comparator;
import java.util.function.ToIntFunction;

/** Chooses between two rules that fire in the same places at the instance's widths. */
final class Preference {
    private static final Effort EFFORT = Effort.of(200);

    private Preference() {}

    static boolean favours(Rule candidate, Rule current, Draft draft) {
        return isBetterWritten(candidate, current)
                || (draft.proposer().equals(SearchProposer.NAME) && followsWidths(candidate, current));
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
    private static boolean followsWidths(Rule candidate, Rule current) {
        Widths half = current.instanceWidths()
                .map(type -> type.isInteger() ? new Type.Int(Math.ceilDiv(type.bits(), 2)) : type);
        BuiltinVerifier builtin = new BuiltinVerifier();
        return candidate.instanceWidths().equals(current.instanceWidths())
                && current.at(half)
                        .filter(claim -> builtin.verify(claim, EFFORT, false).kind() == Verdict.Kind.INVALID)
                        .isPresent()
                && candidate
                        .at(half)
                        .filter(claim -> builtin.verify(claim, EFFORT, false).holds()
                                && builtin.witness(claim, EFFORT).isPresent())
                        .isPresent();
    }
}
