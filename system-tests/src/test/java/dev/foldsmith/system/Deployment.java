package dev.foldsmith.system;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.control.Service;
import dev.foldsmith.control.Stack;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.bson.Document;

/** A stack of its own on free ports, with the clients that an operator would use. */
final class Deployment implements AutoCloseable {
    static final Path HOME = Path.of(System.getProperty("foldsmith.home"));
    static final String PREFIX = "test.";

    final Stack stack;
    final Topics topics;

    private final MongoClient mongo;
    private final Map<String, String> settings = new HashMap<>();
    private final Thread teardown = new Thread(this::stop);

    /** The folder is emptied first, and kept afterwards for its logs. */
    Deployment(String name, Map<String, String> more) throws IOException {
        stack = emptyStack(name);
        settings.put("FOLDSMITH_TOPICS_PREFIX", PREFIX);
        settings.putAll(more);
        Runtime.getRuntime().addShutdownHook(teardown);
        stack.up(false, settings);
        topics = new Topics(Map.of("bootstrap.servers", stack.broker()), PREFIX);
        mongo = MongoClients.create(stack.database());
    }

    static Stack emptyStack(String name) throws IOException {
        Path folder = HOME.resolve("system-tests/target/stacks").resolve(name);
        Stack stack = new Stack(folder, Deployment::application);
        stack.down();
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
        Files.createDirectories(folder);
        return stack;
    }

    static Path application(Service service) {
        return HOME.resolve("services").resolve(service.label()).resolve("target/quarkus-app");
    }

    /** The limit only ends a test that hangs. */
    static ConditionFactory eventually() {
        return Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(Long.getLong("patience", 3)));
    }

    RequestSpecification api() throws IOException {
        return api("orchestrator");
    }

    RequestSpecification api(String replica) throws IOException {
        return RestAssured.given().baseUri(stack.address(replica).toString());
    }

    MongoCollection<Document> collection(String name) {
        return database("foldsmith").getCollection(name);
    }

    MongoDatabase database(String name) {
        return mongo.getDatabase(name);
    }

    /** Leaves a stored rule as an upgrade would: with evidence that is not the present verifier's. */
    void outdate(String rule) {
        String event = collection("rules").find(Filters.eq(rule)).first().getString("event");
        collection("rules")
                .updateOne(
                        Filters.eq(rule),
                        Updates.combine(
                                Updates.set("event", event.replaceFirst("; seal: \\d+", "; seal: 0")),
                                Updates.set("verifier", 0)));
    }

    /** Starts a replica with the deployment's settings and some more, without waiting for it. */
    void start(String replica, Service service, Map<String, String> more) throws IOException {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(more);
        stack.start(replica, service, all);
    }

    void stop(String... replicas) throws IOException {
        stack.daemons().stop(List.of(replicas));
    }

    void restart(Service service, Map<String, String> more) throws IOException {
        stop(service.label());
        start(service.label(), service, more);
        stack.awaitReady(List.of(service.label()));
    }

    /** Starts whatever doesn't run. */
    void repair() throws IOException {
        stack.up(false, settings);
    }

    /** Waits until no job is in flight and every record is worked off. */
    void awaitIdle() {
        eventually()
                .until(() -> topics.unfinished(Topic.INTAKE) == 0
                        && collection("jobs")
                                        .countDocuments(Filters.or(
                                                Filters.eq("open", true),
                                                Filters.gt("queue", ""),
                                                Filters.eq("unsent", true)))
                                == 0
                        && Topic.ROUTE.stream().allMatch(topic -> topics.unfinished(topic) == 0));
    }

    String log(String replica) throws IOException {
        return Files.readString(stack.daemons().log(replica));
    }

    private void stop() {
        try {
            stack.down();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        topics.close();
        mongo.close();
        stop();
        Runtime.getRuntime().removeShutdownHook(teardown);
    }
}
