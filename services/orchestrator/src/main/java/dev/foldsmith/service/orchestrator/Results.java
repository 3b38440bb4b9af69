package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.Costs;
import dev.foldsmith.contracts.ModelUsage;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.TrailStep;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Progress;
import dev.foldsmith.workflow.Round;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Usage;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workflow's results in the words of the contracts. */
public final class Results {
    private static final Pattern COMMENT = Pattern.compile("(?m)^;.*\n");

    private Results() {}

    static Result of(Outcome outcome) {
        Rule rule = outcome.rule();
        return new Result(
                outcome.status().label(),
                outcome.reason(),
                outcome.counterexample(),
                rule == null ? ofMachineCode(outcome) : family(rule, outcome),
                null,
                false,
                costs(outcome.instancePricing()),
                trail(outcome.trail()),
                outcome.notes(),
                outcome.millis(),
                outcome.exhausted());
    }

    /** Such a rule has no widths, and its file is what was proved. */
    private static @Nullable ProvedRule ofMachineCode(Outcome outcome) {
        MachineRule rule = outcome.machineRule();
        return rule == null
                ? null
                : new ProvedRule(
                        rule.id(),
                        rule.text(),
                        rule.file(),
                        null,
                        rule.file(),
                        rule.architecture(),
                        List.of(),
                        null,
                        "builtin",
                        word(Evidence.Confirmation.UNCHECKED),
                        costs(outcome.instancePricing()),
                        null,
                        null,
                        null,
                        null);
    }

    /** A job that a stored rule answers. The rule's own costs are those of another instance. */
    static Result reusing(ProvedRule rule, Progress progress) {
        return early(Status.GENERALIZED, "", priced(rule, costs(progress.instancePricing())), progress);
    }

    /** A job that ends without a rule, whatever it had found. */
    static Result withheld(Status status, String reason, Progress progress) {
        return early(status, reason, null, progress);
    }

    static Result cancelled(String reason, Progress progress) {
        return changed(withheld(Status.UNKNOWN, reason, progress), Result.CANCELLED, reason, null, null);
    }

    /** The same job's result, with another word on its rule. */
    static Result changed(
            Result result,
            String status,
            String reason,
            @Nullable ProvedRule rule,
            Result.@Nullable Withheld withheld) {
        return new Result(
                status,
                reason,
                result.counterexample(),
                rule,
                withheld,
                result.reused(),
                result.instanceCosts(),
                result.trail(),
                result.notes(),
                result.millis(),
                result.exhausted());
    }

    private static Result early(Status status, String reason, @Nullable ProvedRule stored, Progress progress) {
        return new Result(
                status.label(),
                reason,
                Map.of(),
                stored,
                null,
                stored != null,
                costs(progress.instancePricing()),
                trail(progress.trail()),
                progress.notes(),
                progress.millis(),
                false);
    }

    private static ProvedRule family(Rule lead, Outcome outcome) {
        List<ProvedRule.FalseRelative> refuted = outcome.kin().refuted().stream()
                .map(each -> new ProvedRule.FalseRelative(
                        each.relation(), each.text(), each.reason(), each.counterexample()))
                .toList();
        ProvedRule first = proved(lead, outcome.proof(), costs(outcome.rulePricing()))
                .related(null, refuted.isEmpty() ? null : refuted);
        Stream<ProvedRule> others = outcome.kin().members().stream()
                .map(each ->
                        proved(each.rule(), each.proof(), costs(each.pricing())).related(each.relation(), null));
        return Families.of(Stream.concat(Stream.of(first), others).toList());
    }

    static ProvedRule proved(Rule rule, String proof, @Nullable Costs costs) {
        Evidence evidence = rule.evidence();
        return new ProvedRule(
                rule.id(),
                rule.text(),
                rule.toString(),
                frozen(rule),
                proof,
                word(rule.atInstance().pair().domain()),
                evidence.proved().stream().map(Widths::toString).toList(),
                evidence.coversEveryWidth() ? Boolean.TRUE : null,
                evidence.prover(),
                word(evidence.confirmation()),
                costs,
                null,
                null,
                null,
                null);
    }

    private static @Nullable String frozen(Rule rule) {
        Rule frozen = rule.frozen();
        return frozen.equals(rule)
                ? null
                : COMMENT.matcher(frozen.toString()).replaceAll("").strip();
    }

    /** The rule with no claim of a proof, in its fields or in its file. */
    public static ProvedRule unproved(ProvedRule rule) {
        try {
            return Families.of(
                    Families.members(rule).stream().map(Results::withoutClaims).toList());
        } catch (Refusal _) {
            return withoutClaims(rule);
        }
    }

    private static ProvedRule withoutClaims(ProvedRule rule) {
        String file;
        try {
            file = Rule.parse(rule.file()).with(Evidence.NONE).toString();
        } catch (Refusal _) {
            file = MachineRule.body(COMMENT.matcher(rule.file()).replaceAll(""));
        }
        return new ProvedRule(
                rule.id(),
                rule.text(),
                file,
                rule.frozen(),
                rule.proof(),
                rule.domain(),
                List.of(),
                null,
                "",
                word(Evidence.Confirmation.UNCHECKED),
                rule.costs(),
                rule.relation(),
                null,
                null,
                rule.falseRelatives());
    }

    static ProvedRule priced(ProvedRule rule, @Nullable Costs costs) {
        return new ProvedRule(
                rule.id(),
                rule.text(),
                rule.file(),
                rule.frozen(),
                rule.proof(),
                rule.domain(),
                rule.widths(),
                rule.everyWidth(),
                rule.verifier(),
                rule.alive2(),
                costs,
                rule.relation(),
                rule.members(),
                rule.family(),
                rule.falseRelatives());
    }

    public static @Nullable Costs costs(@Nullable Pricing pricing) {
        return pricing == null
                ? null
                : new Costs(
                        pricing.before().uops(),
                        pricing.after().uops(),
                        pricing.before().instructions(),
                        pricing.after().instructions(),
                        pricing.model());
    }

    public static List<TrailStep> trail(List<Round> steps) {
        return steps.stream()
                .map(step -> new TrailStep(
                        step.stage().label(),
                        step.change(),
                        step.rule(),
                        step.proposer(),
                        step.millis(),
                        usage(step.usage())))
                .toList();
    }

    private static @Nullable ModelUsage usage(Usage usage) {
        return usage.calls() == 0
                ? null
                : new ModelUsage(usage.model(), usage.calls(), usage.promptTokens(), usage.replyTokens());
    }

    /** A refutation on one line. */
    static String describe(String reason, Map<String, String> counterexample) {
        return counterexample.isEmpty()
                ? reason
                : counterexample.entrySet().stream()
                        .map(input -> input.getKey() + " = " + input.getValue())
                        .collect(Collectors.joining(", ", reason + ", for ", ""));
    }

    /** One word for how an item ended. */
    public static String verdict(Event event) {
        return switch (event) {
            case Event.FannedOut _ -> "fanned-out";
            case Event.Accepted _, Event.Lifted _ -> "accepted";
            case Event.Rejected rejected -> word(rejected.cause());
            case Event.WidthsTried _ -> "widths-tried";
            case Event.Confirmed confirmed ->
                confirmed.refutation() == null ? word(confirmed.confirmation()) : "refuted";
            case Event.Faulted _ -> "faulted";
        };
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
