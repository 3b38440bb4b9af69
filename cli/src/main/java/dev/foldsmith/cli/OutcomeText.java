package dev.foldsmith.cli;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.export.InstalledOpt;
import dev.foldsmith.proof.FreezeReason;
import dev.foldsmith.proof.WeakestPrecondition;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.worker.SearchProposer;
import dev.foldsmith.workflow.Kin;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Round;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Usage;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A result as text that can be pasted into a review. */
public final class OutcomeText {
    private static final int LABEL_COLUMNS = 18;

    private final StringBuilder text = new StringBuilder();

    private OutcomeText() {}

    /** The file is where the rule was written, or empty. */
    public static String print(Result result, String file, InstalledOpt opt) {
        OutcomeText report = new OutcomeText();
        Outcome outcome = result.outcome();
        report.line(Inputs.title(result.instance()) + ": " + result.status() + " (" + result.millis() + " ms)");
        MachineRule machineRule = outcome.machineRule();
        if (machineRule != null) {
            report.line("");
            MachineRule.body(machineRule.file()).lines().skip(1).forEach(line -> report.line("    " + line));
            report.line("");
            report.row("proved", "for every choice of registers and constants, by the built-in verifier");
            report.row("cost", cost(Objects.requireNonNull(outcome.instancePricing())));
        } else if (outcome.rule() == null) {
            report.refusal(outcome);
        } else {
            report.rule(outcome.rule(), outcome);
            opt.treatment(outcome.rule()).ifPresent(treatment -> report.row("opt -O2", treatment.phrase()));
            report.family(outcome);
        }
        Usage usage = outcome.usage();
        report.row(
                "model",
                usage.calls() == 0 ? "" : usage.model() + "; calls: " + usage.calls() + ", tokens: " + usage.tokens());
        result.notes().forEach(note -> report.row("note", note));
        report.row("note", outcome.exhausted() ? "the budget ran out; a larger --budget may find more" : "");
        report.row("written to", file);
        return report.text + "\n";
    }

    private void refusal(Outcome outcome) {
        line("  " + outcome.reason());
        String inputs = outcome.counterexample().entrySet().stream()
                .map(input -> input.getKey() + " = " + input.getValue())
                .collect(joining(", "));
        row("counterexample", outcome.reason().contains(inputs) ? "" : inputs);
        if (outcome.status() == Status.UNPROFITABLE && outcome.instancePricing() != null) {
            row("cost", cost(outcome.instancePricing()));
            row("hint", "--profit off skips this check");
        }
    }

    private void rule(Rule rule, Outcome outcome) {
        line("");
        line("    " + rule.text());
        line("");
        steps(outcome.trail());
        row("proved", proof(rule));
        WeakestPrecondition.check(rule).ifPresent(weakness -> row("precondition", weakness.describe()));
        FreezeReason.of(rule).ifPresent(reason -> row("freeze", reason.description()));
        row("assumes", String.join("; ", rule.assumptions()));
        if (outcome.rulePricing() != null) {
            row("cost", cost(outcome.rulePricing()));
        }
    }

    private void family(Outcome outcome) {
        List<Kin.Member> members = outcome.kin().members();
        if (!members.isEmpty()) {
            Family family = outcome.family().orElseThrow();
            row("family", family.members().size() + " members, each proved and priced by itself");
            line("");
            family.text(Stream.concat(
                                    Stream.of("the instance"),
                                    members.stream().map(member -> remark(member, family.lead())))
                            .toList())
                    .lines()
                    .forEach(each -> line("    " + each));
            line("");
        }
        for (Kin.Refuted relative : outcome.kin().refuted()) {
            row("false relative", relative.relation() + ": " + relative.text());
            row("", relative.reason());
        }
    }

    /** A member's widths are told only where they are not the rule's. */
    private static String remark(Kin.Member member, Rule lead) {
        String widths = member.rule().describeProvedWidths();
        boolean usual = widths.equals(lead.describeProvedWidths())
                || member.rule().evidence().coversEveryWidth();
        return member.relation()
                + (member.proposer().equals(SearchProposer.NAME) ? "" : " (" + member.proposer() + ")")
                + (usual ? "" : "; proved at " + widths)
                + FreezeReason.of(member.rule())
                        .map(reason -> "; its freeze is " + reason.description())
                        .orElse("");
    }

    /** What the stages for widths and relatives did is told by lines of their own. */
    private void steps(List<Round> trail) {
        for (Round round : trail) {
            if (!round.change().isEmpty()
                    && round.stage() != Stage.WIDTHS
                    && !round.stage().seeksRelatives()) {
                row(
                        round.stage().label(),
                        round.change() + (round.proposer().isEmpty() ? "" : " (" + round.proposer() + ")"));
            }
        }
    }

    private static String proof(Rule rule) {
        Evidence evidence = rule.evidence();
        return (rule.instanceWidths().types().isEmpty() ? "at its own types" : "at " + rule.describeProvedWidths())
                + " by " + (evidence.prover().equals("builtin") ? "the built-in verifier" : evidence.prover())
                + switch (evidence.confirmation()) {
                    case CONFIRMED -> "; confirmed by alive-tv";
                    case UNCONFIRMED -> "; alive-tv gave no answer";
                    case UNCHECKED -> "";
                };
    }

    private static String cost(Pricing pricing) {
        String uops = pricing.before().uops() == null
                ? ""
                : pricing.before().uops() + " -> " + pricing.after().uops() + " uOps, ";
        return uops + pricing.before().instructions() + " -> " + pricing.after().instructions() + " instructions ("
                + pricing.model() + ")";
    }

    private void row(String label, String value) {
        if (!value.isEmpty()) {
            line("  " + label + " ".repeat(Math.max(1, LABEL_COLUMNS - label.length())) + value);
        }
    }

    private void line(String line) {
        text.append(printable(line)).append('\n');
    }

    /** Names come from the input, which must not steer the terminal. */
    public static String printable(String line) {
        return line.replaceAll("[\\p{Cc}&&[^\\n]]", "?");
    }
}
