package dev.foldsmith.control;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.cli.Failure;
import dev.foldsmith.contracts.Topic;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which deployment a client talks to. */
final class Connection {
    @Option(
            names = "--bootstrap-server",
            paramLabel = "HOST:PORT",
            description = "The Kafka broker. Default: the one that 'up' started.")
    private @Nullable String server;

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "A properties file with Kafka's client settings, as for TLS and SASL.")
    private @Nullable Path file;

    @Option(
            names = "--prefix",
            paramLabel = "TEXT",
            description = "The topics' prefix. Default: FOLDSMITH_TOPICS_PREFIX, or foldsmith.")
    private String prefix = System.getenv().getOrDefault("FOLDSMITH_TOPICS_PREFIX", Topic.DEFAULT_PREFIX);

    /** Runs a client. Whatever Kafka throws ends the command with a message. */
    int use(Session session) throws IOException {
        Properties settings = settings();
        try {
            return session.run(new Topics(settings, prefix));
        } catch (KafkaException e) {
            throw new Failure("Kafka at " + settings.get("bootstrap.servers") + ": "
                    + requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    interface Session {
        int run(Topics topics) throws IOException;
    }

    private Properties settings() throws IOException {
        Properties settings = new Properties();
        if (file != null) {
            try (InputStream in = Files.newInputStream(file)) {
                settings.load(in);
            }
        }
        if (server != null) {
            settings.put("bootstrap.servers", server);
        } else if (!settings.containsKey("bootstrap.servers")) {
            Stack stack = Control.localStack();
            if (stack.daemons().find(Stack.BROKER).isEmpty()) {
                throw new Failure(
                        "the services are not running: start them with 'foldsmith up', or give --bootstrap-server");
            }
            settings.put("bootstrap.servers", stack.broker());
        }
        return settings;
    }
}
