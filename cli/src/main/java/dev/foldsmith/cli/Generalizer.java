package dev.foldsmith.cli;

import dev.foldsmith.input.Instance;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** Runs the workflow in this process on the instances that the arguments name, with a display of its progress. */
final class Generalizer {
    @Mixin
    private Inputs inputs = new Inputs();

    @Mixin
    private JobOptions job = new JobOptions();

    @Mixin
    private ModelFlags model = new ModelFlags();

    @Mixin
    private Batch batch = new Batch();

    /** Reports each result in the order of the input, and gives the exit status. */
    int run(Foldsmith app, CommandLine call, Consumer<Result> report) throws IOException {
        Options options = model.addTo(job.available(app.tools(), call), call);
        LocalRun workflow = new LocalRun(new Workers(app.tools(), model.proposer(options, call)));
        try (ProgressLine progress = new ProgressLine(app.err(), ProgressLine.isWanted())) {
            return batch.run(
                    call,
                    inputs.instances(app, call),
                    instance -> generalize(instance, workflow, options, progress),
                    result -> {
                        progress.aside(() -> report.accept(result));
                        return result.outcome().status().hasRule();
                    });
        }
    }

    static Result generalize(Instance instance, LocalRun workflow, Options options, ProgressLine progress) {
        long start = System.nanoTime();
        String title = Inputs.title(instance);
        List<Rule> rules = new ArrayList<>();
        Outcome outcome;
        try {
            progress.show(title, "instance");
            outcome = switch (instance) {
                case Instance.Read read ->
                    workflow.run(read.text(), options, state -> {
                        Optional.ofNullable(state.progress().rule()).ifPresent(rules::add);
                        progress.show(title, state.stage().label());
                    });
                case Instance.Refused refused -> Outcome.refused(refused.refusal(), refused.source());
            };
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            outcome = Outcome.refused(Status.FAILED, "Foldsmith failed: " + e);
        }
        progress.finish(title);
        return new Result(instance, outcome, (System.nanoTime() - start) / 1_000_000, rules);
    }
}
