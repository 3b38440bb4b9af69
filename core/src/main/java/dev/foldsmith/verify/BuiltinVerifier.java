package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Verifies in this process, by evaluation, decision diagrams and Z3. */
public final class BuiltinVerifier implements Verifier {
    public static final String NAME = "builtin";

    @Override
    public Verdict verify(Claim claim, Effort effort, boolean undef) {
        if (!OpenMask.in(claim.pair()).isEmpty()) {
            return MaskProof.verify(claim, effort, this, NAME);
        }
        try {
            Verdict verdict = addedNoundef(claim, effort).orElseGet(() -> refine(claim, effort));
            boolean safe = verdict.holds()
                    && (Freezes.exposed(claim.pair()).isEmpty()
                            || (undef
                                    && UndefExpansion.of(claim)
                                            .filter(expanded -> refine(expanded, effort.dividedBy(100))
                                                    .holds())
                                            .isPresent()));
            return safe ? new Verdict.Proved(true, NAME) : verdict;
        } catch (Refusal refusal) {
            return new Verdict.Unsupported(refusal.reason(), NAME);
        }
    }

    /** A parameter's attribute is a promise by the caller, which a target cannot add. */
    private static Optional<Verdict> addedNoundef(Claim claim, Effort effort) {
        Pair pair = claim.pair();
        return IntStream.range(0, pair.source().parameters().size())
                .filter(i -> !pair.source().variables().get(i).constant()
                        && pair.target().parameters().get(i).attributes().noundef()
                        && !pair.source().parameters().get(i).attributes().noundef())
                .<Verdict>mapToObj(i -> pair.target()
                                        .parameters()
                                        .get(i)
                                        .attributes()
                                        .dereferenceable()
                                > 0
                        ? addedDereferenceable(refine(claim, effort))
                        : new Verdict.Refuted(
                                new Counterexample(
                                        "the target's parameter is noundef and the source's is not",
                                        List.of(new Counterexample.Input(
                                                pair.source().variables().get(i).name(), "poison", null)),
                                        Map.of()),
                                NAME))
                .findFirst();
    }

    /** A counterexample that is in doubt blocks the proof. The claim is refuted only if another is certain. */
    private static Verdict refine(Claim claim, Effort effort) {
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
        if (verdict.kind() == Verdict.Kind.INVALID) {
            return verdict;
        }
        Refinement certain = refinement.withoutDoubts();
        return CounterexampleSearch.run(certain, effort) instanceof Answer.Found other
                ? Diagnosis.verdict(claim, certain, other)
                : verdict;
    }

    /** It implies noundef. Alive2 refutes that only where it is written out, which the pair no longer tells. */
    private static Verdict addedDereferenceable(Verdict verdict) {
        return verdict.holds()
                ? new Verdict.Unknown(
                        "the target's parameter is dereferenceable, and so noundef, and the source's is not", NAME)
                : verdict;
    }
}
