package dev.foldsmith.control;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.cli.OutcomeText;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.List;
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

    static String of(RuleEvent event) {
        List<String> lines = new ArrayList<>();
        lines.add(event.rule().id() + ", revision " + event.revision() + ", from " + event.source());
        lines.addAll(
                event.retraction() == null ? describe(event.rule()) : List.of("  retracted: " + event.retraction()));
        return lines(lines.toArray(String[]::new));
    }

    private static List<String> describe(ProvedRule rule) {
        String widths = Rule.parse(rule.file()).evidence().describeWidths();
        return Stream.concat(
                        rule.text().lines(),
                        Stream.of("proved at %s by %s; alive-tv: %s".formatted(widths, rule.verifier(), rule.alive2())))
                .map(line -> "  " + line)
                .toList();
    }

    /** Others wrote what these lines quote, so it must not steer the terminal. */
    static String lines(String... lines) {
        return Stream.of(lines).map(OutcomeText::printable).collect(joining("\n", "", "\n"));
    }
}
