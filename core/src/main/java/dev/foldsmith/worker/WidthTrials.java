package dev.foldsmith.worker;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.proof.EveryWidth;
import dev.foldsmith.proof.Reduction;
import dev.foldsmith.proof.WidthPlan;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** The verifier's requests about a proved rule's further widths: one proof for all, or one for each. */
final class WidthTrials {
    private final Prover prover;
    private final Prover builtin;
    private final LongSupplier millis;

    WidthTrials(Prover prover, LongSupplier millis) {
        this.prover = prover;
        this.builtin = prover.asking(Prover.Alive2.NOTHING);
        this.millis = millis;
    }

    /** It may take half the round's time, so that single widths can still be tried. */
    Message proveEveryWidth(Request.ProveEveryWidth request) {
        Brief brief = request.brief();
        return Deadline.in(brief.remainingMillis() / 2)
                .run(() -> EveryWidth.find(brief.requireRule(), prover)
                        .<Message>map(proof -> Deadline.aside(() -> report(request, proof))))
                .flatMap(found -> found)
                .orElseGet(() -> new Request.Instantiate(request.ticket(), brief, true, millis.getAsLong()));
    }

    Event.WidthsTried report(Request request, EveryWidth proof) {
        Rule rule = proof.rule();
        boolean undefSafe = prover.isUndefSafeAtEveryWidth(rule);
        List<Widths> usual = WidthPlan.of(rule, false, request.brief().formerWidths()).stream()
                .flatMap(chunk -> chunk.widths().stream())
                .filter(widths -> rule.at(widths).isPresent())
                .toList();
        return new Event.WidthsTried(
                request.ticket(),
                millis.getAsLong(),
                usual,
                proof.refuted(),
                undefSafe,
                new Event.WidthsTried.WidthProof(proof.method(), rule.widthConditions()),
                Evidence.REVISION);
    }

    /** What is settled when the deadline passes is reported. */
    Event.WidthsTried proveWidths(Request.ProveWidths request) {
        Map<Widths, Verdict> verdicts = new LinkedHashMap<>();
        Deadline.current().runWhileItLasts(() -> tryWidths(request, verdicts));
        List<Widths> proved = select(verdicts, Verdict::holds);
        return new Event.WidthsTried(
                request.ticket(),
                millis.getAsLong(),
                proved,
                select(verdicts, verdict -> verdict instanceof Verdict.Refuted || verdict instanceof Verdict.InDoubt),
                proved.equals(select(verdicts, verdict -> verdict.kind() == Verdict.Kind.VALID)));
    }

    private static List<Widths> select(Map<Widths, Verdict> verdicts, Predicate<Verdict> wanted) {
        return verdicts.keySet().stream()
                .filter(widths -> wanted.test(verdicts.get(widths)))
                .toList();
    }

    /**
     * A width is skipped once one that is nowhere wider has timed out. One that the rule used to claim gets as much work
     * as any proof can have had, and is skipped only for another such.
     */
    private void tryWidths(Request.ProveWidths request, Map<Widths, Verdict> verdicts) {
        Rule rule = request.brief().requireRule();
        Prover verifier = rule.evidence().prover().equals(BuiltinVerifier.NAME) ? builtin : prover;
        Set<Widths> former = Set.copyOf(request.brief().formerWidths());
        boolean undefSafe = true;
        // Where time grows steeply with the width, more of it proves nothing more.
        Effort thorough = request.brief().stage().seeksRelatives()
                        && !request.brief().options().allWidths()
                ? Effort.MODEST
                : rule.scalesIntegersOnly() && !Reduction.isNonlinear(rule) ? Effort.INSTANCE : Effort.USUAL_WIDTH;
        for (Widths widths : request.chunk()) {
            boolean owed = former.contains(widths);
            boolean hopeless = select(verdicts, Verdict.Unknown.class::isInstance).stream()
                    .anyMatch(hard -> hard.isWithin(widths) && (!owed || former.contains(hard)));
            Optional<Claim> claim = hopeless ? Optional.empty() : rule.at(widths);
            // A vacuous proof harms no rewrite, but must not be published, as those at the small and usual widths are.
            boolean publishable = request.thorough() || widths.largest() <= 8;
            if (claim.isEmpty() || (publishable && builtin.isVacuous(claim.get(), Effort.WITHOUT_Z3))) {
                continue;
            }
            Effort usual = request.thorough() ? thorough : publishable ? Effort.MODEST : Effort.WITHOUT_Z3;
            Verdict verdict = verifier.verify(claim.get(), owed ? Effort.INSTANCE : usual, undefSafe);
            verdicts.put(widths, verdict);
            undefSafe &= verdict.kind() != Verdict.Kind.VALID_NOUNDEF;
        }
    }
}
