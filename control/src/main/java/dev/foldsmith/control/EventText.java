package dev.foldsmith.control;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.cli.OutcomeText;
import dev.foldsmith.contracts.JobEntry;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Sites;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Events for people. */
final class EventText {
    private EventText() {}

    static String of(OutcomeEvent outcome) {
        Result result = outcome.result();
        List<String> lines = new ArrayList<>();
        lines.add(outcome.source() + ": " + result.status() + (result.reused() ? ", by a stored rule" : ""));
        if (result.rule() != null) {
            lines.addAll(describe(result.rule()));
        } else {
            lines.add("  " + result.reason());
        }
        result.counterexample().forEach((name, value) -> lines.add("  " + name + " = " + value));
        result.notes().forEach(note -> lines.add("  note: " + note));
        return lines(lines.toArray(String[]::new));
    }

    static String of(JobEntry entry) {
        return lines("%-20s  %-12s  %s  %s  (%s)"
                .formatted(
                        requireNonNullElse(entry.job(), "-"),
                        entry.status(),
                        entry.submitted().replaceFirst("\\.\\d+", ""),
                        entry.name(),
                        requireNonNullElse(entry.batch(), entry.submission())));
    }

    static String of(RuleEvent event) {
        List<String> lines = new ArrayList<>();
        lines.add(event.rule().id() + ", revision " + event.revision() + ", from " + event.source());
        lines.addAll(
                event.retraction() == null ? describe(event.rule()) : List.of("  retracted: " + event.retraction()));
        requireNonNullElse(event.sites(), List.<Sites>of())
                .forEach(sites -> lines.add("  sites in " + sites.tree() + ": " + sites.count()
                        + sites.places().stream()
                                .findFirst()
                                .map(place -> ", such as " + place)
                                .orElse("")));
        return lines(lines.toArray(String[]::new));
    }

    /** The evidence of the member that Alive2 has said least of, where each has some that holds for this release's verifier. */
    static Optional<Evidence> evidence(ProvedRule rule) {
        try {
            List<Evidence> all = Family.parse(rule.file()).members().stream()
                    .map(Rule::evidence)
                    .toList();
            return all.stream()
                    .min(Comparator.comparing(Evidence::confirmation))
                    .filter(_ -> all.stream().noneMatch(each -> each.proved().isEmpty()));
        } catch (Refusal _) {
            return Optional.empty();
        }
    }

    private static List<String> describe(ProvedRule rule) {
        String proof = evidence(rule)
                .map(evidence -> "proved at %s by %s; alive-tv: %s"
                        .formatted(
                                Family.parse(rule.file()).lead().describeProvedWidths(),
                                rule.verifier(),
                                rule.alive2()))
                .orElse(
                        MachineRule.isProved(rule.file())
                                ? "proved by " + rule.verifier()
                                : "not proved: its evidence is of another verifier");
        Stream<String> members = rule.relatives().stream()
                .map(member -> "member " + member.id() + ", " + member.relation() + ": " + member.text());
        Stream<String> refuted = Stream.ofNullable(rule.falseRelatives())
                .flatMap(List::stream)
                .map(wrong -> "false relative: " + wrong.text() + ": " + wrong.reason());
        return Stream.of(rule.text().lines(), Stream.of(proof), members, refuted)
                .flatMap(lines -> lines)
                .map(line -> "  " + line)
                .toList();
    }

    /** Others wrote what these lines quote, so it must not steer the terminal. */
    static String lines(String... lines) {
        return Stream.of(lines).map(OutcomeText::printable).collect(joining("\n", "", "\n"));
    }
}
