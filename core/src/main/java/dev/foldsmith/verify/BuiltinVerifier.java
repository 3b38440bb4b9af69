package dev.foldsmith.verify;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Verifies in this process, by evaluation, decision diagrams and Z3. */
public final class BuiltinVerifier implements Verifier {
    public static final String NAME = "builtin";

    @Override
    public Verdict verify(Claim claim, Effort effort, boolean undef) {
        if (!OpenMask.in(claim.pair()).isEmpty()) {
            return MaskProof.verify(claim, effort, this, NAME);
        }
        try {
            if (claim.pair().hasLoop()) {
                return addedNoundef(claim, effort).orElseGet(() -> LoopVerdicts.verify(claim, effort));
            }
            Verdict verdict = addedNoundef(claim, effort).orElseGet(() -> settle(claim, effort));
            boolean safe = verdict.holds()
                    && (Freezes.exposed(claim.pair()).isEmpty() || (undef && holdsForUndef(claim, effort)));
            return safe ? new Verdict.Proved(true, NAME) : verdict;
        } catch (Refusal refusal) {
            return new Verdict.Unsupported(refusal.reason(), NAME);
        }
    }

    private static boolean holdsForUndef(Claim claim, Effort effort) {
        Predicate<Claim> holds =
                expanded -> refine(expanded, effort.dividedBy(100)).holds();
        return UndefExpansion.inOrder(claim)
                .filter(holds)
                .or(() -> UndefExpansion.of(claim).filter(holds))
                .isPresent();
    }

    /** A parameter's attribute is a promise by the caller, which a target cannot add. */
    private static Optional<Verdict> addedNoundef(Claim claim, Effort effort) {
        List<Parameter> parameters = claim.pair().source().parameters();
        for (int i = 0; i < parameters.size(); i++) {
            Variable variable = parameters.get(i).variable();
            Attributes wanted = claim.pair().target().parameters().get(i).attributes();
            Attributes given = parameters.get(i).attributes();
            if (variable.constant()
                    || !wanted.isWellDefined()
                    || given.noundef()
                    || (given.isWellDefined() && !wanted.noundef())) {
                continue;
            } else if (wanted.dereferenceable() > 0 || !wanted.noundef()) {
                return Optional.of(addedDereferenceable(refine(claim, effort)));
            }
            String failure = "the target's parameter is noundef and the source's is not";
            Counterexample.Input poison = new Counterexample.Input(variable.name(), "poison", null);
            return Optional.of(new Verdict.Refuted(new Counterexample(failure, List.of(poison), Map.of()), NAME));
        }
        return Optional.empty();
    }

    /** What is in doubt or refused as it stands may be decided in another form. */
    private static Verdict settle(Claim claim, Effort effort) {
        Verdict verdict = refineOrRefute(claim, effort);
        if (!(verdict instanceof Verdict.InDoubt || verdict instanceof Verdict.Unsupported)) {
            return verdict;
        }
        for (Restatement other : Restatement.of(claim)) {
            Verdict second = other.proves() || other.refutes() ? refineOrRefute(other.claim(), effort) : verdict;
            if (other.isSettledBy(second)) {
                return second;
            }
        }
        return verdict;
    }

    /** A target whose promises stand in the way of a proof may still be refuted. */
    private static Verdict refineOrRefute(Claim claim, Effort effort) {
        try {
            return refine(claim, effort);
        } catch (Refusal refusal) {
            return refute(claim, effort).orElse(new Verdict.Unsupported(refusal.reason(), NAME));
        }
    }

    private static Optional<Verdict> refute(Claim claim, Effort effort) {
        try {
            Refinement certain = Refinement.withoutDoubts(claim);
            return CounterexampleSearch.run(certain, effort) instanceof Answer.Found input
                    ? Optional.of(Diagnosis.verdict(claim, certain, input))
                    : Optional.empty();
        } catch (Refusal _) {
            return Optional.empty();
        }
    }

    /** A counterexample that is in doubt blocks the proof. The claim is refuted only if another is certain. */
    static Verdict refine(Claim claim, Effort effort) {
        if (Shortcuts.holdsForAnyRounding(claim, effort)) {
            return new Verdict.Proved(false, NAME);
        }
        Refinement refinement = new Refinement(claim);
        Answer answer = CounterexampleSearch.run(refinement, effort);
        if (!(answer instanceof Answer.Found input)) {
            return answer instanceof Answer.None
                    ? new Verdict.Proved(false, NAME)
                    : new Verdict.Unknown("the solver ran out of time", NAME);
        }
        Verdict verdict = Diagnosis.verdict(claim, refinement, input);
        return verdict.isRefuted() ? verdict : refute(claim, effort).orElse(verdict);
    }

    /** It implies noundef. Alive2 refutes that only where it is written out, which the pair no longer tells. */
    private static Verdict addedDereferenceable(Verdict verdict) {
        return verdict.holds()
                ? new Verdict.Unknown(
                        "the target's parameter is dereferenceable, and so noundef, and the source's is not", NAME)
                : verdict;
    }
}
