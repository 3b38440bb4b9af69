package dev.foldsmith.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.syntax.ProofPrinter;
import dev.foldsmith.worker.Drafts;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Kin;
import dev.foldsmith.workflow.WidthTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills in the prompts, which are the Markdown resources of this package. Of the user's text they hold only printed IR. */
final class Prompts {
    private static final Pattern BLANK = Pattern.compile("\\{\\{(\\w+)}}");

    static final String SYSTEM = fill("system", Map.of());

    private Prompts() {}

    /** @param cases valid cases that the rule misses, for the tasks that show them */
    static String task(Task task, Brief brief, List<String> cases) {
        Rule rule = brief.requireRule();

        String instance = Printer.print(Drafts.concrete(brief.instance()));
        String none = task == Task.UNCOVERED
                ? "None is known, but the search found no way to free the literals."
                : "None is known.";
        String missed = cases.isEmpty() ? none : String.join("\n- ", cases);
        return fill(task.prompt(), Map.of("rule", shown(rule), "instance", instance, "cases", "- " + missed));
    }

    static String relatives(Rule rule, Kin kin, int most) {
        return fill(
                Task.RELATIVES.prompt(),
                Map.of(
                        "rule",
                        shown(rule),
                        "most",
                        most,
                        "members",
                        bullets(kin.members().stream()
                                .map(member -> "`" + member.rule().text() + "`")),
                        "refuted",
                        bullets(kin.refuted().stream().map(wrong -> "`" + wrong.text() + "`: " + wrong.reason()))));
    }

    private static String bullets(Stream<String> items) {
        String list = items.map(item -> "- " + item).collect(joining("\n"));
        return list.isEmpty() ? "- None." : list;
    }

    private static String shown(Rule rule) {
        return fill("rule", Map.of("infix", rule.text().replaceAll("\\s+", " "), "ir", ir(rule.frozen())));
    }

    /** What follows the task's prompt after a rejection. The attempt's number keeps a cached reply from coming back. */
    static String repair(Event.Rejected rejected, Brief brief, int attempt) {
        String name = switch (rejected.cause()) {
            case MALFORMED, UNSUPPORTED -> "repair-syntax";
            case INVALID, DISPUTED -> "repair-counterexample";
            case UNPROFITABLE -> "repair-cost";
            case VACUOUS, UNKNOWN, MISSES_INSTANCE, NOT_BROADER -> "repair-scope";
        };
        String written = rejected.draft().text();
        String candidate = name.equals("repair-syntax") ? numbered(written) : ir(Drafts.candidate(written, brief));
        Map<String, Object> values =
                new HashMap<>(Map.of("attempt", attempt, "reason", rejected.reason(), "candidate", candidate));
        Pricing pricing = rejected.pricing();
        if (pricing != null) {
            values.put("model", pricing.model());
            values.put("before", pricing.before().instructions());
            values.put("after", pricing.after().instructions());
        }
        return "\n" + fill(name, values);
    }

    static String target(Pair best, String objection) {
        return fill("target", Map.of("pair", Printer.print(best), "objection", objection));
    }

    static String widthPredicate(Rule rule, WidthTable table) {
        return fill(
                Task.WIDTH_PREDICATE.prompt(),
                Map.of(
                        "file", rule.toString().replaceAll("(?m)^;.*\\n", "").stripLeading(),
                        "proved", Evidence.describe(table.proved()),
                        "refuted", Evidence.describe(table.refuted()),
                        "own", rule.instanceWidths(),
                        "variables",
                                String.join(", ", rule.instanceWidths().types().keySet())));
    }

    static String repairPredicate(String written, String reason, int attempt) {
        return "\n" + fill("repair-predicate", Map.of("attempt", attempt, "candidate", written, "reason", reason));
    }

    private static String numbered(String text) {
        List<String> lines = text.lines().toList();
        return IntStream.range(0, lines.size())
                .mapToObj(i -> "%2d  %s".formatted(i + 1, lines.get(i)).stripTrailing())
                .collect(joining("\n"));
    }

    private static String ir(Rule rule) {
        return ProofPrinter.readable(rule.atInstance());
    }

    /** One pass, so that a value is never read as a template. */
    private static String fill(String name, Map<String, ?> values) {
        try (InputStream resource = requireNonNull(Prompts.class.getResourceAsStream(name + ".md"), name)) {
            return BLANK.matcher(new String(resource.readAllBytes(), UTF_8))
                    .replaceAll(
                            blank -> Matcher.quoteReplacement(requireNonNull(values.get(blank.group(1)), blank.group())
                                    .toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
