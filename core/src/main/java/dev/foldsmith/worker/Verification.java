package dev.foldsmith.worker;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.proof.Proof;
import dev.foldsmith.proof.RuleProver;
import dev.foldsmith.proof.Truncation;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rewrite.Generality;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.search.Sameness;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.AliveTv;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Counterexample;
import dev.foldsmith.verify.FallbackVerifier;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Event.Rejected.Cause;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The verifier's requests: a candidate's checks, proofs at further widths, and Alive2's confirmation. */
final class Verification {
    private static final long INSTANCE_WORK = 10_000;
    private static final long THOROUGH_WORK = 1500;

    /** How many of a rule's former widths, narrowest first, may be tried for its first proof. Wider ones are only harder. */
    private static final int FORMER_ATTEMPTS = 3;

    private static final long SMALL_WORK = 200;
    private static final Effort CONFIRMATION = new Effort(200, 10_000);

    private final BuiltinVerifier builtin = new BuiltinVerifier();
    private final Optional<AliveTv> alive;
    private final Map<Options.Prover, RuleProver> provers = new EnumMap<>(Options.Prover.class);

    Verification(Toolchain tools, RuleProver builtinProver) {
        alive = tools.find(Tool.ALIVE_TV).map(AliveTv::new);
        provers.put(Options.Prover.BUILTIN, builtinProver);
        provers.put(Options.Prover.AUTO, builtinProver);
        alive.ifPresent(program -> {
            provers.put(Options.Prover.ALIVE2, new RuleProver(program));
            provers.put(Options.Prover.AUTO, new RuleProver(new FallbackVerifier(builtinProver, program, 1000)));
        });
    }

    RuleProver prover(Options.Prover prover) {
        return Optional.ofNullable(provers.get(prover))
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.UNSUPPORTED, 0, "alive-tv was not found: put it on PATH or name it in ALIVE_TV"));
    }

    /** A request to price the candidate, or its rejection. */
    Message verify(Request.Verify request, LongSupplier millis) {
        Brief brief = request.brief();
        Rule candidate = request.candidate();
        RuleProver prover = prover(brief.options().verifier());
        BiFunction<Cause, String, Event> reject = (cause, reason) -> new Event.Rejected(
                request.ticket(), millis.getAsLong(), request.draft(), cause, reason, Map.of(), null);
        RuleProver.Attempt attempt = prove(candidate, brief, prover);
        Verdict verdict = attempt.verdict();
        if (!verdict.holds()) {
            boolean reduced = !attempt.widths().equals(candidate.instanceWidths());
            Cause cause = verdict.kind() == Verdict.Kind.INVALID
                    ? Cause.INVALID
                    : verdict.kind() == Verdict.Kind.UNKNOWN ? Cause.UNKNOWN : Cause.UNSUPPORTED;
            String reason = (reduced || (brief.recheck() && !attempt.widths().equals(Widths.NONE))
                            ? "at " + attempt.widths() + ", "
                            : "")
                    + verdict.describe();
            return new Event.Rejected(
                    request.ticket(),
                    millis.getAsLong(),
                    request.draft(),
                    cause,
                    reason,
                    verdict.counterexample().map(Counterexample::printed).orElse(Map.of()),
                    null);
        } else if (builtin.isVacuous(candidate.at(attempt.widths()).orElseThrow(), Effort.of(SMALL_WORK))) {
            return reject.apply(
                    Cause.VACUOUS,
                    (candidate.conditions().isEmpty()
                                    ? "the source is"
                                    : "no input meets the precondition, or the source is")
                            + " poison or undefined on every input, so the pair proves nothing");
        }
        Rule proved = candidate.with(
                new Evidence(List.of(attempt.widths()), true, verdict.prover(), Evidence.Confirmation.UNCHECKED));
        if (brief.recheck()) {
            return new Event.Accepted(request.ticket(), millis.getAsLong(), request.draft(), proved, false, null);
        }
        Optional<String> sameness = Sameness.of(candidate.atInstance().pair());
        if (sameness.isPresent()) {
            return reject.apply(
                    brief.stage().checksInstance() ? Cause.UNPROFITABLE : Cause.NOT_BROADER, sameness.get());
        }
        boolean broader = false;
        if (!brief.stage().checksInstance()) {
            if (Coverage.rewrite(proved, Drafts.concrete(brief.instance()), prover)
                    .isEmpty()) {
                return reject.apply(
                        Cause.MISSES_INSTANCE,
                        "the rule does not rewrite the instance: its source does not match, or its precondition is not known to hold there");
            }
            var comparison = Generality.compare(proved, brief.requireRule(), prover(Options.Prover.BUILTIN));
            broader = comparison.kind() == Generality.Kind.BROADER;
            if (!broader
                    && brief.stage() != Stage.PRUNE
                    && !(comparison.kind() == Generality.Kind.EQUAL
                            && Preference.favours(proved, brief.requireRule(), request.draft()))) {
                return reject.apply(Cause.NOT_BROADER, comparison.reason());
            }
        }
        return new Request.Price(request.ticket(), brief, request.draft(), proved, broader, millis.getAsLong());
    }

    private RuleProver.Attempt prove(Rule candidate, Brief brief, RuleProver prover) {
        if (brief.stage().checksInstance() && candidate.constants().isEmpty()) {
            return proveAt(candidate, candidate.instanceWidths(), brief, prover);
        }
        RuleProver.Attempt attempt = prover.proveOrReduce(candidate, brief.remainingMillis());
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
                        .filter(claim -> !builtin.isVacuous(claim, Effort.of(0)))
                        .isPresent())
                .limit(FORMER_ATTEMPTS)
                .map(widths -> proveAt(candidate, widths, brief, prover))
                .filter(other -> other.verdict().holds())
                .findFirst()
                .orElse(attempt);
    }

    private static RuleProver.Attempt proveAt(Rule rule, Widths widths, Brief brief, RuleProver prover) {
        Claim claim = widths.equals(rule.instanceWidths())
                ? rule.atInstance()
                : rule.at(widths).orElseThrow();
        return new RuleProver.Attempt(
                widths, prover.verify(claim, Effort.of(INSTANCE_WORK).within(brief.remainingMillis()), false));
    }

    /**
     * A width is skipped once one that is nowhere wider has timed out. One that the rule used to claim gets as much work
     * as any proof can have had, and is skipped only for another such.
     */
    Event proveWidths(Request.ProveWidths request, LongSupplier millis) {
        Rule rule = request.brief().requireRule();
        boolean builtinSuffices = rule.evidence().prover().equals(BuiltinVerifier.NAME);
        RuleProver prover = prover(
                builtinSuffices
                        ? Options.Prover.BUILTIN
                        : request.brief().options().verifier());
        if (Truncation.preserves(rule)
                && rule.widthConditions().isEmpty()
                && request.brief().remainingMillis() > 0) {
            Verdict widest = prover.verify(
                    rule.at(Collections.max(request.chunk())).orElseThrow(),
                    Effort.of(SMALL_WORK).within(request.brief().remainingMillis()),
                    true);
            if (widest.holds()) {
                return new Event.WidthsTried(
                        request.ticket(),
                        millis.getAsLong(),
                        request.chunk(),
                        List.of(),
                        widest.kind() == Verdict.Kind.VALID);
            }
        }
        List<Widths> proved = new ArrayList<>();
        List<Widths> refuted = new ArrayList<>();
        List<Widths> tooHard = new ArrayList<>();
        Set<Widths> former = Set.copyOf(request.brief().formerWidths());
        boolean undefSafe = true;
        for (Widths widths : request.chunk()) {
            long remaining = request.brief().remainingMillis() - millis.getAsLong();
            boolean owed = former.contains(widths);
            boolean hopeless =
                    tooHard.stream().anyMatch(hard -> hard.isWithin(widths) && (!owed || former.contains(hard)));
            Optional<Claim> claim = remaining <= 0 || hopeless ? Optional.empty() : rule.at(widths);
            // A vacuous proof harms no rewrite, but must not be published, as those at the small and usual widths are.
            boolean publishable = request.thorough() || widths.largest() <= 8;
            if (claim.isEmpty() || (publishable && builtin.isVacuous(claim.get(), Effort.of(0)))) {
                continue;
            }
            long usual = request.thorough() ? THOROUGH_WORK : widths.largest() <= 8 ? SMALL_WORK : 0;
            Effort effort = Effort.of(owed ? INSTANCE_WORK : usual).within(remaining);
            Verdict verdict =
                    (builtinSuffices && !request.thorough() ? builtin : prover).verify(claim.get(), effort, undefSafe);
            if (verdict.holds()) {
                proved.add(widths);
                undefSafe &= verdict.kind() == Verdict.Kind.VALID;
            } else if (verdict.kind() != Verdict.Kind.UNSUPPORTED) {
                (verdict.kind() == Verdict.Kind.INVALID ? refuted : tooHard).add(widths);
            }
        }
        return new Event.WidthsTried(request.ticket(), millis.getAsLong(), proved, refuted, undefSafe);
    }

    /** A time-out leaves the rule unconfirmed. */
    Event confirm(Request.Confirm request, LongSupplier millis) {
        String proof = Proof.of(request.brief().requireRule());
        if (alive.isEmpty() || request.brief().options().verifier() == Options.Prover.BUILTIN) {
            return new Event.Confirmed(
                    request.ticket(), millis.getAsLong(), proof, Evidence.Confirmation.UNCHECKED, null);
        }
        Verdict verdict = alive.get().check(proof, CONFIRMATION, true);

        return new Event.Confirmed(
                request.ticket(),
                millis.getAsLong(),
                proof,
                verdict.holds() ? Evidence.Confirmation.CONFIRMED : Evidence.Confirmation.UNCONFIRMED,
                verdict.isRefuted()
                        ? "Alive2 refutes a rule that Foldsmith proved, which is a bug in Foldsmith: "
                                + verdict.describe() + "\n" + proof
                        : null);
    }
}
