package dev.foldsmith.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.cli.Format;
import dev.foldsmith.cli.Inputs;
import dev.foldsmith.cli.JobOptions;
import dev.foldsmith.cli.OutcomeText;
import dev.foldsmith.cli.TogetherOption;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.input.Instance;
import dev.foldsmith.input.Together;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "submit",
        description = "Publishes instances onto the intake topic.",
        footer = {
            "  foldsmith submit examples --wait",
            "  foldsmith submit --bootstrap-server kafka:9092 --no-reuse reports/"
        })
final class SubmitCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Mixin
    private Inputs inputs = new Inputs();

    @Option(names = "--wait", description = "Print each outcome as it arrives, and end with the last.")
    private boolean wait;

    @Option(names = "--no-reuse", description = "Search even where a stored rule covers the instance.")
    private boolean noReuse;

    @Option(
            names = "--batch",
            paramLabel = "NAME",
            description =
                    "The name under which these jobs share the workers, and are listed and cancelled. Default: a new one.")
    private String batch = UUID.randomUUID().toString();

    @Option(
            names = "--priority",
            paramLabel = "low|normal|high",
            description = "Each gets four times the share of the one before. Default: normal.")
    private Priority priority = Priority.NORMAL;

    @Mixin
    private Format format = new Format();

    @Mixin
    private TogetherOption together = new TogetherOption();

    @Mixin
    private JobOptions job = new JobOptions();

    @Mixin
    private Connection connection = new Connection();

    private boolean failed;

    /** What is printed for an instance that is not waited for. */
    record Queued(String id, String source, String batch) {}

    private enum Priority {
        LOW,
        NORMAL,
        HIGH
    }

    @Override
    public Integer call() throws IOException {
        Submission.Choices choices = choices(job.chosen(spec.commandLine()), noReuse ? Boolean.FALSE : null);
        TogetherOption.Work work = together.of(inputs.instances(app, spec.commandLine()));
        List<Submission> submissions = work.instances()
                .flatMap(instance -> submission(instance, work.fold(), choices).stream())
                .toList();
        return connection.use(topics -> {
            if (wait) {
                publishAndWait(submissions, topics);
            } else {
                publish(submissions, topics);
                submissions.forEach(
                        each -> report(new Queued(requireNonNull(each.id()), requireNonNull(each.source()), batch)));
            }
            return failed ? 1 : 0;
        });
    }

    static Submission.Choices choices(Options options, @Nullable Boolean reuse) {
        return new Submission.Choices(
                        options.budgetMillis() / 1000.0,
                        options.verifier().name().toLowerCase(Locale.ROOT),
                        options.proposer().name().toLowerCase(Locale.ROOT),
                        options.cost().policy().name().toLowerCase(Locale.ROOT),
                        options.cost().target(),
                        options.cost().cpu(),
                        options.allWidths(),
                        reuse)
                .withFamily(options.family());
    }

    /** What can't be read is reported here, with the file's own line numbers, and not sent. */
    private Optional<Submission> submission(Instance instance, Optional<Together> fold, Submission.Choices choices) {
        String id = UUID.randomUUID().toString();
        instance.notes()
                .forEach(note -> app.err().println(OutcomeText.printable(Inputs.title(instance) + ": " + note)));
        return switch (instance) {
            case Instance.Read read ->
                Optional.of(envelope(
                        id,
                        read,
                        fold.map(Together::text).orElseGet(read::text),
                        fold.isPresent() ? choices.ofOneFold() : choices));
            case Instance.OfAssembly pair -> Optional.of(envelope(id, pair, pair.text(), choices));
            case Instance.Refused refused
            when refused.lone() != null ->
                Optional.of(envelope(id, refused, refused.lone().text(), choices.discovering()));
            case Instance.Refused refused -> {
                Outcome outcome = Outcome.refused(refused.refusal(), refused.source());
                Result result = Result.refused(outcome.status().label(), outcome.reason());
                report(new OutcomeEvent(Events.VERSION, id, Inputs.title(refused), 1, 1, null, result));
                yield Optional.empty();
            }
        };
    }

    private Submission envelope(String id, Instance instance, String text, Submission.Choices choices) {
        return new Submission(
                Events.VERSION,
                id,
                Inputs.title(instance),
                text,
                choices,
                batch,
                priority.name().toLowerCase(Locale.ROOT),
                null);
    }

    private static void publish(List<Submission> submissions, Topics topics) {
        String intake = Topic.INTAKE.under(topics.prefix());
        try (KafkaProducer<String, byte[]> producer = topics.producer()) {
            // Fails once where the broker or the topic is missing, and not once for each record.
            producer.partitionsFor(intake);
            Topics.await(submissions.stream()
                    .map(each -> producer.send(new ProducerRecord<>(
                            intake, each.id(), Events.write(each).getBytes(UTF_8))))
                    .toList());
        }
    }

    private void publishAndWait(List<Submission> submissions, Topics topics) {
        try (KafkaConsumer<String, byte[]> outcomes = topics.consumer(Topic.OUTCOMES)) {
            outcomes.endOffsets(outcomes.assignment()).forEach(outcomes::seek);
            publish(submissions, topics);
            Set<String> open = submissions.stream().map(Submission::id).collect(Collectors.toCollection(HashSet::new));
            while (!open.isEmpty()) {
                outcomes.poll(Topics.POLL)
                        .forEach(record -> Topics.event(record, OutcomeEvent.class, app.err())
                                .filter(outcome -> open.remove(outcome.id()))
                                .ifPresent(this::report));
            }
        }
    }

    private void report(Queued queued) {
        app.print(
                format.isJson()
                        ? Events.write(queued) + "\n"
                        : EventText.lines(
                                queued.source() + ": submitted as " + queued.id() + ", in the batch " + batch));
    }

    private void report(OutcomeEvent outcome) {
        failed |= outcome.result().rule() == null;
        app.print(format.isJson() ? Events.write(outcome) + "\n" : EventText.of(outcome));
    }
}
