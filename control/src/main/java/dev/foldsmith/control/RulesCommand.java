package dev.foldsmith.control;

import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.cli.Format;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Topic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "rules",
        description = "Prints the rules that stand on the generalized-rules topic.",
        footer = {
            "  foldsmith rules --follow",
            "  foldsmith rules --out rules && foldsmith apply --rules rules module.ll"
        })
final class RulesCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Option(names = "--follow", description = "Go on to print each new rule, revision and retraction.")
    private boolean follow;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write each rule to DIR/<its id>.rule, and delete it there once it is retracted.")
    private @Nullable Path out;

    @Mixin
    private Format format = new Format();

    @Mixin
    private Connection connection = new Connection();

    private final Map<String, RuleEvent> latest = new TreeMap<>();

    @Override
    public Integer call() throws IOException {
        return connection.use(topics -> {
            try (KafkaConsumer<String, byte[]> rules = topics.consumer(Topic.GENERALIZED_RULES)) {
                Topics.readToEnd(rules, this::news);
                for (RuleEvent event : latest.values()) {
                    if (event.retraction() == null) {
                        report(event);
                    } else {
                        save(event);
                    }
                }
                while (follow) {
                    rules.poll(Topics.POLL).forEach(record -> news(record).ifPresent(this::report));
                }
            }
            return 0;
        });
    }

    /** The record's event, unless that revision or a later one was seen before. */
    private Optional<RuleEvent> news(ConsumerRecord<String, byte[]> record) {
        return Topics.event(record, RuleEvent.class, app.err())
                .filter(event -> event.rule() != null)
                .filter(event -> event
                        == latest.merge(
                                event.rule().id(),
                                event,
                                (known, next) -> next.revision() > known.revision() ? next : known));
    }

    /** A stale rule's earlier file stays, since {@code apply} doesn't trust its evidence either. */
    private void report(RuleEvent event) {
        if (event.retraction() == null && EventText.evidence(event.rule()).isEmpty()) {
            app.err()
                    .print(EventText.lines("foldsmith: " + event.rule().id()
                            + " is left out until the services have proved it again with this release's verifier"));
            app.err().flush();
            return;
        }
        save(event);
        app.print(format.isJson() ? Events.write(event) + "\n" : EventText.of(event));
    }

    private void save(RuleEvent event) {
        if (out == null) {
            return;
        }
        try {
            Path file = Files.createDirectories(out).resolve(event.rule().id().replaceAll("\\W", "_") + ".rule");
            if (event.retraction() == null) {
                Files.writeString(file, event.rule().file());
            } else {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
