package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.solve.Effort;

/** Asks the second verifier only where the first has no answer. */
public record FallbackVerifier(Verifier first, Verifier second, long leastWork) implements Verifier {
    /** A query with less work than the least is one whose asker has a cheaper way to go on. */
    @Override
    public Verdict verify(Claim claim, Effort effort, boolean undef) {
        Verdict verdict = first.verify(claim, effort, undef);
        boolean open = verdict.kind() == Verdict.Kind.UNSUPPORTED
                || (verdict.kind() == Verdict.Kind.UNKNOWN && effort.work() >= leastWork);
        try {
            Verdict other = open ? second.verify(claim, effort, undef) : verdict;
            return other.holds() || other.kind() == Verdict.Kind.INVALID ? other : verdict;
        } catch (Refusal _) {
            return verdict;
        }
    }
}
