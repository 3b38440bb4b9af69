package dev.foldsmith.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.foldsmith.asm.check.Aliasings;
import dev.foldsmith.asm.pattern.PeepholeReader;
import dev.foldsmith.input.Instance;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.proof.WidthSweep;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Counterexample;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Remedies;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.worker.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = "Proves that the target of each pair or rule file refines its source, or gives a counterexample.",
        footer = {
            "  foldsmith verify examples/clamp.ll",
            "  foldsmith verify rules/clamp.rule",
            "  foldsmith verify --verifier alive2 --format json reports/"
        })
final class VerifyCommand implements Callable<Integer> {
    private static final int MAX_EFFORT = 100_000_000;

    /** A family's verdict is that of the first member which is greatest in this order. */
    private static final Comparator<WidthSweep> WEAKER = Comparator.comparing(
                    (WidthSweep sweep) -> sweep.verdict().kind() == Verdict.Kind.INVALID)
            .thenComparing(sweep -> !sweep.verdict().holds())
            .thenComparing(sweep -> !sweep.everyWidth())
            .thenComparing(sweep -> sweep.verdict().kind() != Verdict.Kind.VALID);

    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Mixin
    private Inputs inputs = new Inputs();

    @Mixin
    private Format format = new Format();

    @Mixin
    private ProverOption prover = new ProverOption();

    @Option(
            names = "--effort",
            paramLabel = "N",
            description =
                    "The solver's work for each pair, or each width of a rule, in about milliseconds of an idle machine. Default: 2000.")
    private int effort = 2000;

    @Mixin
    private Batch batch = new Batch();

    /** What a file holds. */
    private sealed interface Item {
        record OfInstance(Instance instance) implements Item {}

        record OfRule(Path file, Supplier<Family> reader) implements Item {}
    }

    /**
     * The label is the verdict's kind, or that of the refusal which its reason tells.
     *
     * @param sweep for a rule, the widths that the verdict is about. A family's is that of its weakest member.
     * @param members one for each member, where there are several
     */
    private record Answer(
            String source,
            String suffix,
            String label,
            Verdict verdict,
            @Nullable WidthSweep sweep,
            List<WidthSweep> members,
            List<String> notes,
            long millis) {}

    @Override
    public Integer call() throws IOException {
        if (effort < 0 || effort > MAX_EFFORT) {
            throw new ParameterException(spec.commandLine(), "--effort must be from 0 to " + MAX_EFFORT);
        }
        Prover verifier = new Workers(app.tools()).prover(prover.available(app.tools(), spec.commandLine()));
        return batch.run(
                spec.commandLine(),
                inputs.<Item>items(
                        app,
                        spec.commandLine(),
                        (file, bytes) -> RuleFolder.isRule(file, bytes)
                                ? Optional.of(new Item.OfRule(file, () -> RuleFolder.parseEitherNotation(bytes)))
                                : Optional.empty(),
                        Item.OfInstance::new),
                item -> verify(item, verifier),
                answer -> {
                    app.print(format.isJson() ? json(answer) : text(answer));
                    return answer.verdict().holds();
                });
    }

    private Answer verify(Item item, Prover verifier) {
        long start = System.nanoTime();
        String source = switch (item) {
            case Item.OfInstance(Instance instance) -> instance.source();
            case Item.OfRule rule -> rule.file().toString();
        };
        WidthSweep sweep = null;
        List<WidthSweep> members = List.of();
        Verdict verdict;
        Enum<?> kind;
        try {
            verdict = switch (item) {
                case Item.OfInstance(Instance.Read read) ->
                    Remedies.explain(
                            verifier.verify(Claim.of(read.pair()), Effort.of(effort), true),
                            Claim.of(read.pair()),
                            verifier);
                case Item.OfInstance(Instance.OfAssembly pair) ->
                    Aliasings.verify(PeepholeReader.read(pair.text()), Effort.of(effort));
                case Item.OfInstance(Instance.Refused refused) -> throw refused.refusal();
                case Item.OfRule rule -> {
                    members = rule.reader().get().members().stream()
                            .map(member -> WidthSweep.of(member, verifier, Effort.of(effort)))
                            .toList();
                    sweep = Collections.max(members, WEAKER);
                    yield sweep.verdict();
                }
            };
            kind = verdict.kind() == Verdict.Kind.VALID
                            && members.stream()
                                    .anyMatch(member -> member.verdict().kind() == Verdict.Kind.VALID_NOUNDEF)
                    ? Verdict.Kind.VALID_NOUNDEF
                    : verdict.kind();
        } catch (Refusal refusal) {
            verdict = new Verdict.Unsupported(refusal.describe(source), "");
            kind = refusal.kind();
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            verdict = new Verdict.Unknown("Foldsmith failed: " + e, "");
            kind = verdict.kind();
        }
        return new Answer(
                source,
                item instanceof Item.OfInstance(Instance instance) ? instance.suffix() : "",
                label(kind),
                verdict,
                sweep == null && item instanceof Item.OfRule
                        ? new WidthSweep(verdict, List.of(), List.of(), null)
                        : sweep,
                members.size() > 1 ? members : List.of(),
                item instanceof Item.OfInstance(Instance instance) ? instance.notes() : List.of(),
                (System.nanoTime() - start) / 1_000_000);
    }

    private static String label(Enum<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static List<String> details(Verdict verdict, @Nullable WidthSweep sweep) {
        List<String> lines = new ArrayList<>(List.of(verdict.describe()));
        lines.addAll(verdict.invariant());
        if (sweep != null && sweep.refuted() == null && !sweep.proved().equals(List.of(Widths.NONE))) {
            lines.add(sweep.described().isEmpty() ? "" : "proved at " + sweep.described());
            lines.add(sweep.undecided().isEmpty() ? "" : "undecided at " + Evidence.describe(sweep.undecided()));
        }
        return lines.stream().filter(line -> !line.isEmpty()).toList();
    }

    private static String text(Answer answer) {
        List<String> lines =
                new ArrayList<>(answer.members().isEmpty() ? details(answer.verdict(), answer.sweep()) : List.of());
        for (int i = 0; i < answer.members().size(); i++) {
            WidthSweep member = answer.members().get(i);
            lines.add("member " + (i + 1) + ": " + label(member.verdict().kind()));
            details(member.verdict(), member).forEach(line -> lines.add("  " + line));
        }
        answer.notes().forEach(note -> lines.add("note: " + note));
        return OutcomeText.printable(Inputs.title(answer.source(), answer.suffix()) + ": " + answer.label()
                + lines.stream().map(line -> "\n  " + line).collect(joining())
                + "\n");
    }

    private static String json(Answer answer) {
        return JsonLine.of(answer.source(), answer.suffix(), json -> {
            write(json, answer.label(), answer.verdict(), answer.sweep());
            if (!answer.members().isEmpty()) {
                json.writeArrayFieldStart("members");
                for (WidthSweep member : answer.members()) {
                    json.writeStartObject();
                    write(json, label(member.verdict().kind()), member.verdict(), member);
                    json.writeEndObject();
                }
                json.writeEndArray();
            }
            if (!answer.notes().isEmpty()) {
                OutcomeJson.strings(json, "notes", answer.notes());
            }
            json.writeNumberField("millis", answer.millis());
        });
    }

    private static void write(JsonGenerator json, String label, Verdict verdict, @Nullable WidthSweep sweep)
            throws IOException {
        json.writeStringField("verdict", label);
        if (sweep != null) {
            json.writeBooleanField("everyWidth", sweep.everyWidth());
            JsonLine.writeUnlessEmpty(json, "widths", sweep.described());
            JsonLine.writeUnlessEmpty(json, "undecided", Evidence.describe(sweep.undecided()));
            JsonLine.writeUnlessEmpty(json, "width", Objects.toString(sweep.refuted(), ""));
        }
        JsonLine.writeUnlessEmpty(json, "reason", verdict.reason());
        if (!verdict.invariant().isEmpty()) {
            OutcomeJson.strings(json, "invariant", verdict.invariant());
        }
        Optional<Counterexample> example = verdict.counterexample();
        JsonLine.writeUnlessEmpty(
                json, "counterexample", example.map(Counterexample::printed).orElse(Map.of()));
        JsonLine.writeUnlessEmpty(
                json, "results", example.map(Counterexample::results).orElse(Map.of()));
        JsonLine.writeUnlessEmpty(json, "prover", verdict.prover());
    }
}
