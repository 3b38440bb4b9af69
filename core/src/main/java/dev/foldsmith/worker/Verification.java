package dev.foldsmith.worker;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.compare.Generality;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.proof.EveryWidth;
import dev.foldsmith.proof.Proof;
import dev.foldsmith.proof.Reduction;
import dev.foldsmith.proof.Reduction.Attempt;
import dev.foldsmith.proof.WidthPlan;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rewrite.LoopPlan;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Evidence.Confirmation;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.search.Sameness;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Counterexample;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Remedies;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Event.Rejected.Cause;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The verifier's requests: a candidate's checks, proofs at further widths, and Alive2's confirmation. */
final class Verification {
    /** How many of a rule's former widths, narrowest first, may be tried for its first proof. Wider ones are only harder. */
    private static final int FORMER_ATTEMPTS = 3;

    private final Prover prover;
    private final Prover builtin;
    private final LongSupplier millis;

    Verification(Prover prover, LongSupplier millis) {
        this.prover = prover;
        this.builtin = prover.asking(Prover.Alive2.NOTHING);
        this.millis = millis;
    }

    /** A request to price the candidate, or its rejection. */
    Message verify(Request.Verify request) {
        return verify(request, prove(request.candidate(), request.brief()));
    }

    /** The same, after this attempt at its proof. */
    Message verify(Request.Verify request, Attempt attempt) {
        Brief brief = request.brief();
        Rule candidate = request.candidate();
        BiFunction<Cause, String, Event> reject =
                (cause, reason) -> new Event.Rejected(request, millis.getAsLong(), cause, reason);
        Verdict verdict = attempt.verdict();
        if (!verdict.holds()) {
            boolean reduced = !attempt.widths().equals(candidate.instanceWidths());
            Cause cause = verdict.kind() == Verdict.Kind.INVALID
                    ? Cause.INVALID
                    : verdict.kind() == Verdict.Kind.UNKNOWN ? Cause.UNKNOWN : Cause.UNSUPPORTED;
            String reason = (reduced || (brief.recheck() && !attempt.widths().equals(Widths.NONE))
                            ? "at " + attempt.widths() + ", "
                            : "")
                    + (brief.stage() == Stage.INSTANCE
                                    ? Remedies.explain(
                                            verdict,
                                            candidate.at(attempt.widths()).orElseGet(candidate::atInstance),
                                            prover)
                                    : verdict)
                            .describe();
            return new Event.Rejected(
                    request.ticket(),
                    millis.getAsLong(),
                    request.draft(),
                    cause,
                    reason,
                    verdict.counterexample().map(Counterexample::printed).orElse(Map.of()),
                    null);
        } else if (builtin.isVacuous(candidate.at(attempt.widths()).orElseThrow(), Effort.MODEST)) {
            return reject.apply(
                    Cause.VACUOUS,
                    (candidate.conditions().isEmpty()
                                    ? "the source is"
                                    : "no input meets the precondition, or the source is")
                            + " poison or undefined on every input, so the pair proves nothing");
        }
        Rule proved =
                candidate.with(new Evidence(List.of(attempt.widths()), true, verdict.prover(), Confirmation.UNCHECKED));
        if (brief.recheck()) {
            return new Event.Accepted(request.ticket(), millis.getAsLong(), request.draft(), proved, false, null);
        }
        Optional<String> unfit = LoopPlan.obstacle(candidate.pair())
                .or(() -> brief.stage().checksInstance() && candidate.pair().hasLoop()
                        ? Coverage.whyNot(
                                        proved, Drafts.concrete(request.draft().text()), builtin)
                                .map(
                                        _ ->
                                                "a rule replaces only a small loop that leaves one value, and what closely surrounds it")
                        : Optional.empty());
        if (unfit.isPresent()) {
            return reject.apply(Cause.UNSUPPORTED, "the pair is valid, but " + unfit.get());
        }
        Optional<String> sameness = Sameness.of(candidate.atInstance().pair());
        if (sameness.isPresent()) {
            return reject.apply(
                    brief.stage().checksInstance() ? Cause.UNPROFITABLE : Cause.NOT_BROADER, sameness.get());
        }
        boolean broader = brief.stage() == Stage.PRECONDITION;
        if (!brief.stage().checksInstance() && !brief.stage().seeksRelatives()) {
            Optional<String> miss = Coverage.whyNot(proved, Drafts.concrete(brief.instance()), prover);
            if (miss.isPresent()) {
                return reject.apply(Cause.MISSES_INSTANCE, "the rule does not rewrite the instance: " + miss.get());
            }
            var comparison = Generality.compare(proved, brief.requireRule(), builtin);
            broader = comparison.kind() == Generality.Kind.BROADER;
            if (!broader
                    && brief.stage() != Stage.PRUNE
                    && !(comparison.kind() == Generality.Kind.EQUAL
                            && Preference.favours(proved, brief.requireRule(), request.draft(), builtin))) {
                return reject.apply(Cause.NOT_BROADER, comparison.reason());
            }
        }
        return new Request.Price(request.ticket(), brief, request.draft(), proved, broader, millis.getAsLong());
    }

    private Attempt prove(Rule candidate, Brief brief) {
        if (brief.stage().checksInstance() && candidate.constants().isEmpty()) {
            return Reduction.isNonlinear(candidate)
                            && prover.proveEveryWidth(candidate, Effort.WITHOUT_Z3)
                                    .isPresent()
                    ? new Attempt(candidate.instanceWidths(), new Verdict.Proved(false, BuiltinVerifier.NAME))
                    : proveAt(candidate, candidate.instanceWidths());
        }
        Attempt attempt = Reduction.prove(candidate, prover);
        boolean settled = attempt.verdict().holds()
                || (attempt.verdict().kind() == Verdict.Kind.INVALID
                        && attempt.widths().equals(candidate.instanceWidths()));
        if (settled || !brief.recheck()) {
            return attempt;
        }
        // A given rule may hold where it used to, though it is too hard or wrong at the reduced widths.
        return Stream.concat(brief.formerWidths().stream(), Stream.of(candidate.instanceWidths()))
                .distinct()
                .filter(widths -> candidate
                        .at(widths)
                        .filter(claim -> !builtin.isVacuous(claim, Effort.WITHOUT_Z3))
                        .isPresent())
                .limit(FORMER_ATTEMPTS)
                .map(widths -> proveAt(candidate, widths))
                .filter(other -> other.verdict().holds())
                .findFirst()
                .orElse(attempt);
    }

    private Attempt proveAt(Rule rule, Widths widths) {
        Claim claim = widths.equals(rule.instanceWidths())
                ? rule.atInstance()
                : rule.at(widths).orElseThrow();
        return new Attempt(widths, prover.verify(claim, Effort.INSTANCE, false));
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

    /** A time-out leaves the rule unconfirmed. Its proof is printed in any case. */
    Event confirm(Request.Confirm request) {
        Brief brief = request.brief();
        // Each candidate was held to this, but not the instance itself. The proofs are done, so only the match is
        // asked.
        Optional<String> miss = brief.recheck()
                ? Optional.empty()
                : Deadline.aside(() -> Coverage.whyNot(
                        brief.requireRule(),
                        Drafts.concrete(brief.instance()),
                        (_, _, _) -> new Verdict.Proved(false, "")));
        if (miss.isPresent()) {
            return new Event.Rejected(
                    request,
                    millis.getAsLong(),
                    Cause.UNSUPPORTED,
                    "the pair is valid, but its rule would not rewrite it: " + miss.get());
        }
        return confirm(request, Effort.RULE_CONFIRMATION)
                .noting(Deadline.aside(() -> OtherInstances.notes(request.brief(), builtin)));
    }

    Event.Confirmed confirm(Request.Confirm request, Effort effort) {
        String proof = Deadline.aside(() -> Proof.of(request.brief().requireRule()));
        Optional<Verdict> verdict = prover.confirm(proof, effort);
        String bug = "Alive2 refutes a rule that Foldsmith proved, which is a bug in Foldsmith: ";
        return new Event.Confirmed(
                request.ticket(),
                millis.getAsLong(),
                proof,
                verdict.map(said -> said.holds() ? Confirmation.CONFIRMED : Confirmation.UNCONFIRMED)
                        .orElse(Confirmation.UNCHECKED),
                verdict.filter(Verdict::isRefuted)
                        .map(said -> bug + said.describe() + "\n" + proof)
                        .orElse(null));
    }
}
