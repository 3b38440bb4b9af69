package dev.foldsmith.cli;

import dev.foldsmith.mine.Fold;
import dev.foldsmith.mine.Place;
import dev.foldsmith.mine.Ranked;
import dev.foldsmith.rule.Rule;
import java.util.Locale;

/** A finding of {@code mine}, as text or as a line of JSON. The file is where its rule was written, or empty. */
final class Mined {
    private static final int PLACES_IN_TEXT = 3;

    private Mined() {}

    static String text(Ranked finding, String file) {
        StringBuilder text = new StringBuilder("%d. %s\n    %s\n"
                .formatted(
                        finding.rank(),
                        finding.evidence(),
                        finding.fold().family().lead().text()));
        finding.family().ifPresent(family -> text.append("  " + family + "\n"));
        finding.places().stream().limit(PLACES_IN_TEXT).forEach(place -> text.append("  " + place + "\n"));
        return OutcomeText.printable(text + (file.isEmpty() ? "" : "  written to " + file + "\n") + "\n");
    }

    static String json(Ranked finding, String file) {
        Fold fold = finding.fold();
        Rule lead = fold.family().lead();
        return JsonLine.of(json -> {
            json.writeNumberField("rank", finding.rank());
            json.writeStringField("gain", fold.gain().name().toLowerCase(Locale.ROOT));
            json.writeNumberField("sites", finding.sites());
            json.writeNumberField("saved", finding.saved());
            OutcomeJson.strings(json, "projects", finding.projects());
            json.writeArrayFieldStart("places");
            for (Place place : finding.places()) {
                json.writeStartObject();
                json.writeStringField("file", place.file().toString());
                json.writeNumberField("line", place.line());
                json.writeStringField("function", place.function());
                JsonLine.writeUnlessEmpty(json, "source", place.origin());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeStringField("pair", fold.pair());
            json.writeObjectFieldStart("rule");
            json.writeStringField("id", lead.id());
            json.writeStringField("text", lead.text());
            json.writeStringField("proof", fold.proof());
            json.writeBooleanField("everyWidth", lead.evidence().coversEveryWidth());
            json.writeStringField(
                    "alive2", lead.evidence().confirmation().name().toLowerCase(Locale.ROOT));
            OutcomeJson.strings(
                    json,
                    "members",
                    fold.family().relatives().stream().map(Rule::text).toList());
            OutcomeJson.strings(
                    json,
                    "membersInLlvm",
                    finding.inLlvm().stream().map(Rule::text).toList());
            JsonLine.writeUnlessEmpty(json, "file", file);
            json.writeEndObject();
        });
    }
}
