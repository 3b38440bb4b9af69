package dev.foldsmith.worker;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.compare.Generality;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.proof.Proof;
import dev.foldsmith.proof.Reduction;
import dev.foldsmith.proof.Reduction.Attempt;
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
import dev.foldsmith.verify.Verifier;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Event.Rejected.Cause;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The verifier's requests: a candidate's checks, and Alive2's confirmation. */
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

    /** A time-out leaves the rule unconfirmed. Its proof is printed in any case. */
    Event confirm(Request.Confirm request) {
        Brief brief = request.brief();
        // Each candidate was held to this, but not the instance itself. The proofs are done, so only the match is
        // asked.
        Optional<String> miss = brief.recheck()
                ? Optional.empty()
                : Deadline.aside(() -> Coverage.whyNot(
                        brief.requireRule(), Drafts.concrete(brief.instance()), Verifier.MATCHING_ONLY));
        if (miss.isPresent()) {
            return new Event.Rejected(
                    request,
                    millis.getAsLong(),
                    Cause.UNSUPPORTED,
                    "the pair is valid, but its rule would not rewrite it: " + miss.get());
        }
        return confirm(request, Effort.RULE_CONFIRMATION)
                .noting(Deadline.aside(() -> OtherInstances.notes(request, builtin)));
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
