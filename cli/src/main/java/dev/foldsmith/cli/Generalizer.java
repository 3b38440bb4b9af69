package dev.foldsmith.cli;

import dev.foldsmith.input.Instance;
import dev.foldsmith.input.Together;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Job;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** Runs the workflow in this process on the instances that the arguments name, with a display of its progress. */
final class Generalizer {
    private static final int PRICED_TOGETHER = 48;

    /** A pair of more instructions is priced by its own job, so that it holds up no other. */
    private static final int SMALL_PAIR = 64;

    /** An instance, and its share of the time that pricing it ahead took. */
    private record Priced(Instance instance, long millis) {}

    @Mixin
    private Inputs inputs = new Inputs();

    @Mixin
    private TogetherOption together = new TogetherOption();

    @Mixin
    private JobOptions job = new JobOptions();

    @Mixin
    private ModelFlags model = new ModelFlags();

    @Mixin
    private Batch batch = new Batch();

    /** Reports each result in the order of the input, and gives the exit status. */
    int run(Foldsmith app, CommandLine call, Consumer<Result> report) throws IOException {
        Options chosen = model.addTo(job.available(app.tools(), call), call);
        TogetherOption.Work work = together.of(inputs.instances(app, call));
        Options options = chosen.covering(work.fold().map(Together::others).orElse(List.of()));
        Workers workers = new Workers(app.tools(), model.proposer(options, call));
        LocalRun workflow = new LocalRun(workers);
        try (ProgressLine progress = new ProgressLine(app.err(), ProgressLine.isWanted())) {
            return batch.run(
                    call,
                    work.instances()
                            .gather(Gatherers.windowFixed(PRICED_TOGETHER))
                            .flatMap(window -> priced(window, workers, options)),
                    priced -> generalize(priced.instance(), workflow, options, progress)
                            .plus(priced.millis()),
                    result -> {
                        progress.aside(() -> report.accept(result));
                        return result.outcome().status().hasRule();
                    });
        }
    }

    private static Stream<Priced> priced(List<Instance> window, Workers workers, Options options) {
        long start = System.nanoTime();
        List<String> small = window.stream()
                .flatMap(instance -> instance instanceof Instance.Read read
                                && read.pair().instructions().size() <= SMALL_PAIR
                        ? Stream.of(read.text())
                        : Stream.empty())
                .toList();
        if (small.size() > 1) {
            workers.priceAhead(small, options);
        }
        long share = Math.round((System.nanoTime() - start) / 1e6 / window.size());
        return window.stream().map(instance -> new Priced(instance, share));
    }

    static Result generalize(Instance instance, LocalRun workflow, Options options, ProgressLine progress) {
        long start = System.nanoTime();
        String title = Inputs.title(instance);
        List<Rule> rules = new ArrayList<>();
        Outcome outcome;
        try {
            progress.show(title, "instance");
            Consumer<Job> observer = state -> {
                Optional.ofNullable(state.progress().rule())
                        .or(() -> rules.reversed().stream().findFirst())
                        .ifPresent(rules::add);
                progress.show(title, state.stage().label());
            };
            outcome = switch (instance) {
                case Instance.Read read -> workflow.run(read.text(), options, observer);
                case Instance.OfAssembly pair -> workflow.run(pair.text(), options, observer);
                case Instance.Refused refused ->
                    refused.lone() == null
                            ? Outcome.refused(refused.refusal(), refused.source())
                            : workflow.run(refused.lone().text(), options.discovering(), observer);
            };
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            outcome = Outcome.refused(Status.FAILED, "Foldsmith failed: " + e);
        }
        progress.finish(title);
        return new Result(instance, outcome, (System.nanoTime() - start) / 1_000_000, rules);
    }
}
