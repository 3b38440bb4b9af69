package dev.foldsmith.cli;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.discover.Finding;
import dev.foldsmith.discover.Subject;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.syntax.Printer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of a subject.
 *
 * @param status {@code discovered}, {@code none}, {@code unsupported}, {@code malformed}, or {@code unknown} for a fault
 * @param millis the time of the searches, the proofs and the pricing, without Alive2's check and the generalization
 */
record Discovered(
        Subject subject,
        String status,
        String reason,
        Finding.@Nullable Found found,
        Evidence.Confirmation alive2,
        long millis,
        List<String> notes) {

    Discovered {
        notes = Stream.concat(subject.instance().notes().stream(), notes.stream())
                .toList();
    }

    static Discovered nothing(Subject subject, String status, String reason, long millis, List<String> notes) {
        return new Discovered(subject, status, reason, null, Evidence.Confirmation.UNCHECKED, millis, notes);
    }

    /** Most graphs of an optimized module have no cheaper form, so that is no failure. */
    boolean isSuccess() {
        return found != null || (subject.occurrences() > 0 && status.equals("none"));
    }

    String json() {
        return JsonLine.of(subject.instance(), json -> {
            json.writeStringField("status", status);
            json.writeNumberField("millis", millis);
            JsonLine.writeUnlessEmpty(json, "reason", reason);
            if (subject.occurrences() > 0) {
                json.writeNumberField("occurrences", subject.occurrences());
            }
            if (found != null) {
                json.writeStringField("pair", Printer.print(found.pair()));
                json.writeStringField("method", found.method().label());
                json.writeStringField("alive2", alive2.name().toLowerCase(Locale.ROOT));
                OutcomeJson.cost(json, found.pricing());
            }
            OutcomeJson.strings(json, "notes", notes);
        });
    }

    /** Comments, and the pair where there is one, with a suffix to its names. Only a graph without a target gives nothing. */
    String ir(String suffix) {
        String title = Inputs.title(subject.instance())
                + (subject.occurrences() > 0 ? ", occurrences: " + subject.occurrences() : "");
        String remarks = notes.stream().map(Discovered::comment).collect(Collectors.joining());
        if (found == null) {
            return remarks + (isSuccess() ? "" : comment(title + ": " + reason));
        }
        return remarks
                + comment("%s: %s => %s, by %s; Alive2: %s"
                        .formatted(
                                title,
                                describe(found.pricing().before()),
                                describe(found.pricing().after()),
                                found.method().label(),
                                alive2.name().toLowerCase(Locale.ROOT)))
                + new Printer(Layout.DEFAULT)
                        .add("src" + suffix, found.pair().source())
                        .add("tgt" + suffix, found.pair().target())
                + "\n";
    }

    static String describe(Pricing.Cost cost) {
        return (cost.uops() == null ? "" : cost.uops() + " uOps in ")
                + cost.instructions()
                + (cost.instructions() == 1 ? " instruction" : " instructions");
    }

    private static String comment(String text) {
        return text.lines().map(line -> "; " + line + "\n").collect(Collectors.joining());
    }
}
