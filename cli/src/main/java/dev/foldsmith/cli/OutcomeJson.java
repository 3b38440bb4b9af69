package dev.foldsmith.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.proof.FreezeReason;
import dev.foldsmith.proof.WeakestPrecondition;
import dev.foldsmith.proof.Weakness;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.workflow.Kin;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Round;
import dev.foldsmith.workflow.Usage;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A result as a line of JSON. */
public final class OutcomeJson {
    private OutcomeJson() {}

    /** The file is where the rule was written, or empty. */
    public static String print(Result result, String file) {
        Outcome outcome = result.outcome();
        return JsonLine.of(result.instance(), json -> {
            json.writeStringField("status", result.status());
            json.writeNumberField("millis", result.millis());
            JsonLine.writeUnlessEmpty(json, "reason", outcome.reason());
            JsonLine.writeUnlessEmpty(json, "counterexample", outcome.counterexample());
            if (outcome.instancePricing() != null) {
                cost(json, outcome.instancePricing());
            }
            if (outcome.rule() != null) {
                rule(json, outcome.rule(), outcome, file);
            }
            MachineRule machineRule = outcome.machineRule();
            if (machineRule != null) {
                json.writeObjectFieldStart("rule");
                json.writeStringField("id", machineRule.id());
                json.writeStringField("text", machineRule.text());
                json.writeStringField("architecture", machineRule.architecture());
                json.writeStringField("proof", machineRule.file());
                JsonLine.writeUnlessEmpty(json, "file", file);
                json.writeEndObject();
            }
            usage(json, outcome.usage());
            json.writeBooleanField("exhausted", outcome.exhausted());
            strings(json, "notes", result.notes());
        });
    }

    /** What the rule and each of its relatives have. */
    private static void proved(JsonGenerator json, Rule rule, String proof) throws IOException {
        json.writeStringField("id", rule.id());
        json.writeStringField("text", rule.text());
        json.writeStringField("proof", proof);
        json.writeStringField("widths", rule.evidence().describeWidths());
        json.writeBooleanField("everyWidth", rule.evidence().coversEveryWidth());
        ProofMethod method = rule.evidence().everyWidth();
        if (method != null) {
            json.writeStringField("method", method.label());
        }
        strings(
                json,
                "widthPredicate",
                rule.widthConditions().stream().map(WidthCondition::describe).toList());
        json.writeStringField("prover", rule.evidence().prover());
        json.writeStringField("alive2", rule.evidence().confirmation().name().toLowerCase(Locale.ROOT));
        strings(json, "assumes", rule.assumptions());
        JsonLine.writeUnlessEmpty(
                json,
                "freeze",
                FreezeReason.of(rule)
                        .map(reason -> reason.name().toLowerCase(Locale.ROOT))
                        .orElse(""));
    }

    private static void rule(JsonGenerator json, Rule rule, Outcome outcome, String file) throws IOException {
        json.writeObjectFieldStart("rule");
        proved(json, rule, outcome.proof());

        Optional<Weakness> weakness = WeakestPrecondition.check(rule);
        if (weakness.isPresent()) {
            precondition(json, weakness.get());
        }
        if (outcome.rulePricing() != null) {
            cost(json, outcome.rulePricing());
        }
        JsonLine.writeUnlessEmpty(
                json,
                "family",
                outcome.kin().members().isEmpty()
                        ? ""
                        : outcome.family().orElseThrow().text());
        kin(json, outcome.kin());
        json.writeArrayFieldStart("trail");
        for (Round round : outcome.trail()) {
            step(json, round);
        }
        json.writeEndArray();
        JsonLine.writeUnlessEmpty(json, "file", file);
        json.writeEndObject();
    }

    private static void kin(JsonGenerator json, Kin kin) throws IOException {
        json.writeArrayFieldStart("members");
        for (Kin.Member member : kin.members()) {
            json.writeStartObject();
            json.writeStringField("relation", member.relation());
            json.writeStringField("proposer", member.proposer());
            proved(json, member.rule(), member.proof());
            if (member.pricing() != null) {
                cost(json, member.pricing());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("falseRelatives");
        for (Kin.Refuted relative : kin.refuted()) {
            json.writeStartObject();
            json.writeStringField("relation", relative.relation());
            json.writeStringField("text", relative.text());
            json.writeStringField("reason", relative.reason());
            JsonLine.writeUnlessEmpty(json, "counterexample", relative.counterexample());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void precondition(JsonGenerator json, Weakness weakness) throws IOException {
        json.writeObjectFieldStart("precondition");
        switch (weakness) {
            case Weakness.Weakest(Widths widths, boolean butForIdle) -> {
                json.writeStringField("verdict", butForIdle ? "weakest-but-for-idle" : "weakest");
                json.writeStringField("widths", widths.toString());
            }
            case Weakness.LeavesOut(Widths widths, Map<String, Literal> values) -> {
                json.writeStringField("verdict", "leaves-out");
                json.writeStringField("widths", widths.toString());
                Map<String, String> printed = new TreeMap<>();
                values.forEach((name, value) -> printed.put(name, Infix.print(value)));
                JsonLine.writeUnlessEmpty(json, "case", printed);
            }
            case Weakness.Undecided() -> json.writeStringField("verdict", "unknown");
        }
        json.writeEndObject();
    }

    private static void step(JsonGenerator json, Round round) throws IOException {
        json.writeStartObject();
        json.writeStringField("stage", round.stage().label());
        json.writeNumberField("millis", round.millis());
        JsonLine.writeUnlessEmpty(json, "change", round.change());
        JsonLine.writeUnlessEmpty(json, "rule", round.rule());
        JsonLine.writeUnlessEmpty(json, "proposer", round.proposer());
        usage(json, round.usage());
        json.writeEndObject();
    }

    private static void usage(JsonGenerator json, Usage usage) throws IOException {
        if (usage.calls() > 0) {
            json.writeObjectFieldStart("llm");
            json.writeStringField("model", usage.model());
            json.writeNumberField("calls", usage.calls());
            json.writeNumberField("promptTokens", usage.promptTokens());
            json.writeNumberField("replyTokens", usage.replyTokens());
            json.writeEndObject();
        }
    }

    static void cost(JsonGenerator json, Pricing pricing) throws IOException {
        json.writeObjectFieldStart("cost");
        side(json, "before", pricing.before());
        side(json, "after", pricing.after());
        json.writeStringField("model", pricing.model());
        json.writeEndObject();
    }

    static void side(JsonGenerator json, String name, Pricing.Cost cost) throws IOException {
        json.writeObjectFieldStart(name);
        if (cost.uops() != null) {
            json.writeNumberField("uops", cost.uops());
        }
        json.writeNumberField("instructions", cost.instructions());
        json.writeEndObject();
    }

    static void strings(JsonGenerator json, String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
}
