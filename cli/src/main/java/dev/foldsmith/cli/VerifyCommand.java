package dev.foldsmith.cli;

import dev.foldsmith.input.Instance;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import dev.foldsmith.worker.Workers;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = "Proves that each pair's target refines its source, or gives a counterexample.",
        footer = {"  foldsmith verify examples/clamp.ll", "  foldsmith verify --verifier alive2 --format json reports/"
        })
final class VerifyCommand implements Callable<Integer> {
    private static final int MAX_EFFORT = 100_000_000;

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
            description = "The solver's work for each pair, in about milliseconds of an idle machine. Default: 2000.")
    private int effort = 2000;

    @Mixin
    private Batch batch = new Batch();

    /** The label is the verdict's kind, or that of the refusal which its reason tells. */
    private record Answer(Instance instance, String label, Verdict verdict, long millis) {}

    @Override
    public Integer call() throws IOException {
        if (effort < 0 || effort > MAX_EFFORT) {
            throw new ParameterException(spec.commandLine(), "--effort must be from 0 to " + MAX_EFFORT);
        }
        Verifier verifier = new Workers(app.tools()).verifier(prover.available(app.tools(), spec.commandLine()));
        return batch.run(
                spec.commandLine(),
                inputs.instances(app, spec.commandLine()),
                instance -> verify(instance, verifier),
                answer -> {
                    app.print(format.isJson() ? json(answer) : text(answer));
                    return answer.verdict().holds();
                });
    }

    private Answer verify(Instance instance, Verifier verifier) {
        long start = System.nanoTime();
        Verdict verdict;
        Enum<?> kind;
        try {
            verdict = switch (instance) {
                case Instance.Read read -> verifier.verify(Claim.of(read.pair()), Effort.of(effort), true);
                case Instance.Refused refused -> throw refused.refusal();
            };
            kind = verdict.kind();
        } catch (Refusal refusal) {
            verdict = Verdict.of(Verdict.Kind.UNSUPPORTED, refusal.describe(instance.source()), "");
            kind = refusal.kind();
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            verdict = Verdict.of(Verdict.Kind.UNKNOWN, "Foldsmith failed: " + e, "");
            kind = verdict.kind();
        }
        return new Answer(
                instance,
                kind.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                verdict,
                (System.nanoTime() - start) / 1_000_000);
    }

    private static String text(Answer answer) {
        String detail = answer.verdict().describe();
        return OutcomeText.printable(Inputs.title(answer.instance()) + ": " + answer.label()
                + (detail.isEmpty() ? "" : "\n  " + detail) + "\n");
    }

    private static String json(Answer answer) {
        return JsonLine.of(answer.instance(), json -> {
            json.writeStringField("verdict", answer.label());
            JsonLine.writeUnlessEmpty(json, "reason", answer.verdict().reason());
            JsonLine.writeUnlessEmpty(json, "counterexample", answer.verdict().counterexample());
            JsonLine.writeUnlessEmpty(json, "results", answer.verdict().results());
            JsonLine.writeUnlessEmpty(json, "prover", answer.verdict().prover());
            json.writeNumberField("millis", answer.millis());
        });
    }
}
