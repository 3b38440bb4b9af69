package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.loop.Difference;
import dev.foldsmith.loop.LoopPair;
import dev.foldsmith.loop.Unrolling;
import dev.foldsmith.semantics.Execution;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Decides a claim with loops: by running it, by unrolling it, and by induction. Unrolling proves only where it is complete. */
final class LoopVerdicts {
    /** The depths at which counterexamples are sought. The last passes one round of a vector loop, and its remainder. */
    private static final List<Integer> SHALLOW = List.of(1, 2, 6);

    /** The depths that are tried for a proof where no run tells how long the loops are. */
    private static final List<Integer> BLIND = List.of(8, 128);

    /** Searches for a counterexample that fail take all their effort, so each gets this share. */
    private static final int SHALLOW_SHARE = 10;

    private final Claim claim;
    private final Effort effort;

    private LoopVerdicts(Claim claim, Effort effort) {
        this.claim = claim;
        this.effort = effort;
    }

    static Verdict verify(Claim claim, Effort effort) {
        return new LoopVerdicts(claim, effort).decide();
    }

    private Verdict decide() {
        LoopPair runs;
        try {
            runs = new LoopPair(claim);
        } catch (Refusal refusal) {
            return shallow()
                    .or(() -> BLIND.stream()
                            .flatMap(depth -> complete(depth, depth).stream())
                            .findFirst())
                    .orElseThrow(() -> refusal);
        }
        return runs.difference()
                .map(this::refuted)
                .or(() -> runs.hasFixedCount() ? complete(runs) : Optional.empty())
                .or(() -> runs.prove(effort).map(this::proved))
                .or(() -> runs.lateDifference().map(this::refuted))
                .or(this::shallow)
                .or(() -> runs.hasFixedCount() ? Optional.empty() : complete(runs))
                .orElse(new Verdict.Unknown(
                        "no invariant was found that proves it, and no counterexample", BuiltinVerifier.NAME));
    }

    /**
     * With an undef input, a source can still do all that it does with one fixed value. That covers a target which reads
     * the input once, unless the source freezes it.
     */
    private Verdict proved(List<String> invariant) {
        Pair pair = claim.pair();
        boolean allDefined = pair.source().parameters().stream()
                .allMatch(
                        each -> each.variable().constant() || each.attributes().noundef());
        boolean readsOnce =
                !pair.source().has(Op.FREEZE) && Freezes.exposed(pair).isEmpty();
        boolean touchesMemory =
                pair.has(each -> each.op().readsMemory() || each.op().writesMemory());
        return new Verdict.Proved(!touchesMemory && (allDefined || readsOnce), BuiltinVerifier.NAME, invariant);
    }

    /** The runs may have missed the longest, so twice their length is tried too. */
    private Optional<Verdict> complete(LoopPair runs) {
        OptionalInt source = runs.mostSteps(false);
        OptionalInt target = runs.mostSteps(true);
        return source.isEmpty() || target.isEmpty()
                ? Optional.empty()
                : complete(source.getAsInt(), target.getAsInt())
                        .or(() -> complete(2 * source.getAsInt(), 2 * target.getAsInt()))
                        .filter(verdict -> verdict.holds() || verdict.isRefuted());
    }

    /** The verdict on the unrolled functions, where neither gets further whatever the source chooses. */
    private Optional<Verdict> complete(int inSource, int inTarget) {
        return Unrolling.of(claim, inSource, inTarget)
                .filter(unrolled -> !mayStall() && isComplete(unrolled))
                .map(unrolled -> BuiltinVerifier.refine(unrolled, effort))
                .map(verdict -> verdict.holds()
                        ? proved(List.of("unrolled completely: no run branches back more than "
                                + Math.max(inSource, inTarget) + " times"))
                        : verdict);
    }

    /** Whether a callee that never returns may break the promise of a target's loop, which the unrolled target no longer makes. */
    private boolean mayStall() {
        Pair pair = claim.pair();
        return pair.target().returnAttributes().others().contains(Loops.SOME_PROGRESS)
                && !pair.source().returnAttributes().others().contains(Loops.MUST_PROGRESS)
                && pair.target()
                        .has(each ->
                                each.isOpaqueCall() && !each.resultAttributes().has("willreturn"));
    }

    private boolean isComplete(Claim unrolled) {
        if (!unrolled.pair()
                .has(each -> each.op().isTerminator() && each.names().contains(Unrolling.CUT))) {
            return true;
        }
        Refinement refinement = new Refinement(unrolled);
        Execution source = refinement.runSource(site -> refinement.terms().variable(site.width()));
        Term cut = source.reaches(Unrolling.CUT).or(refinement.target().reaches(Unrolling.CUT));
        return Shortcuts.satisfy(refinement, cut.and(source.undefined().not()).and(refinement.admissible()), effort)
                instanceof Answer.None;
    }

    /** A counterexample on which the source ends within a few iterations, and the target ends or is undefined. */
    private Optional<Verdict> shallow() {
        for (int depth : SHALLOW) {
            Optional<Claim> unrolled = Unrolling.of(claim, depth, depth)
                    .map(each -> each.withPair(each.pair()
                            .withSource(Unrolling.excusingCut(each.pair().source()))));
            if (unrolled.isEmpty()) {
                break;
            }
            Refinement certain = Refinement.withoutDoubts(unrolled.get());
            Term told = certain.target()
                    .reaches(Unrolling.CUT)
                    .implies(certain.target().undefined());
            Answer answer =
                    CounterexampleSearch.run(certain, certain.suspect().and(told), effort.dividedBy(SHALLOW_SHARE));
            if (answer instanceof Answer.Found input) {
                return Optional.of(Diagnosis.verdict(unrolled.get(), certain, input));
            } else if (answer instanceof Answer.Undecided) {
                break;
            }
        }
        return Optional.empty();
    }

    private Verdict refuted(Difference difference) {
        return new Verdict.Refuted(
                Diagnosis.of(difference, claim.pair().source().returnType()), BuiltinVerifier.NAME);
    }

    /** The claim about the first iterations, which is enough to find values that meet its conditions. */
    static Claim start(Claim claim) {
        return claim.pair().hasLoop() ? Unrolling.of(claim, 1, 1).orElse(claim) : claim;
    }

    /** Whether no input was found on which the source is defined, by running it or in its first iterations. */
    static boolean seemsVacuous(Claim claim, Effort effort) {
        if (new LoopPair(claim).mayBeDefined()) {
            return false;
        }
        Refinement refinement = new Refinement(start(claim));
        return Shortcuts.satisfy(
                        refinement, refinement.defined().and(refinement.source().returned()), effort)
                instanceof Answer.None;
    }
}
