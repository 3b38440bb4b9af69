package dev.foldsmith.control;

import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.cli.Format;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.MachineRule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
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
        description =
                "Prints the rules that stand on the generalized-rules topic. With FOLDSMITH_REQUIRE_ALIVE2=true, only those that Alive2 has confirmed.",
        footer = {
            "  foldsmith rules --follow",
            "  foldsmith rules --out rules && foldsmith apply --rules rules module.ll"
        })
final class RulesCommand implements Callable<Integer> {
    /** The services read the same variable, and take these words for true. */
    private final boolean requireAlive2 =
            System.getenv().getOrDefault("FOLDSMITH_REQUIRE_ALIVE2", "").strip().matches("(?i)true|1|yes|y|on");

    @ParentCommand
    private Foldsmith app;

    @Option(names = "--follow", description = "Go on to print each new rule, revision and retraction.")
    private boolean follow;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write each rule to DIR/<its id>.rule, and delete it there once it is retracted.")
    private @Nullable Path out;

    @Option(names = "--by-sites", description = "Print the rules with the most sites in mined code first.")
    private boolean bySites;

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
                for (RuleEvent event : latest.values().stream()
                        .sorted(Comparator.comparingLong(each -> bySites ? -each.countSites() : 0))
                        .toList()) {
                    if (event.retraction() == null) {
                        report(event);
                    } else {
                        save(event, false);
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

    /** A stale rule's earlier file stays where a proof by {@code apply} will do, since that doesn't trust its evidence. */
    private void report(RuleEvent event) {
        Optional<Evidence> evidence = EventText.evidence(event.rule());
        boolean stands = event.retraction() == null;
        if (stands && evidence.isEmpty() && !MachineRule.isProved(event.rule().file())) {
            leaveOut(event, "the services have proved it again with this release's verifier");
        } else if (stands
                && requireAlive2
                && evidence.filter(each -> each.confirmation() == Evidence.Confirmation.CONFIRMED)
                        .isEmpty()) {
            leaveOut(event, "Alive2 has confirmed it, as FOLDSMITH_REQUIRE_ALIVE2 asks");
        } else {
            save(event, stands);
            app.print(format.isJson() ? Events.write(event) + "\n" : EventText.of(event));
        }
    }

    private void leaveOut(RuleEvent event, String until) {
        if (requireAlive2) {
            save(event, false);
        }
        app.err().print(EventText.lines("foldsmith: " + event.rule().id() + " is left out until " + until));
        app.err().flush();
    }

    private void save(RuleEvent event, boolean usable) {
        if (out == null) {
            return;
        }
        try {
            Path file = Files.createDirectories(out).resolve(event.rule().id().replaceAll("\\W", "_") + ".rule");
            if (usable) {
                Files.writeString(file, event.rule().file());
            } else {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
