package dev.foldsmith.system;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.control.Service;
import dev.foldsmith.workflow.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** Writes a release's fixtures, once: run it as {@code -Dit.test=FixtureWriter -Drelease=NAME}. */
class FixtureWriter {
    @Test
    void write() throws IOException {
        Path folder =
                Files.createDirectory(Files.createDirectories(Fixtures.ROOT).resolve(System.getProperty("release")));
        try (Deployment system = new Deployment("fixtures", Map.of("FOLDSMITH_TOPICS_PARTITIONS", "1"))) {
            system.topics.submit(Fixtures.ENDED, Instances.merge("lshr", 32, 3, 4, 7), Instances.FRESH);
            Files.writeString(
                    folder.resolve("ended.rule"),
                    system.topics.outcome(Fixtures.ENDED).result().rule().file());
            system.topics.publish(Topic.VERDICTS, "fixture-letter", "{\"version\": 1000}");
            system.awaitIdle();

            system.stop("instantiator");
            system.topics.submit(Fixtures.RUNNING, Instances.merge("shl", 32, 3, 4, 7), Instances.FRESH);
            Deployment.eventually().until(() -> system.topics.unfinished(Topic.INSTANTIATOR) > 0);
            system.stop("verifier");
            system.start("instantiator", Service.INSTANTIATOR, Map.of());
            Deployment.eventually()
                    .until(() -> system.topics.unfinished(Topic.INSTANTIATOR) == 0
                            && system.topics.unfinished(Topic.VERDICTS) == 0);

            for (String name : Fixtures.COLLECTIONS) {
                Files.write(
                        folder.resolve(name + ".jsonl"),
                        system.collection(name).find().map(Document::toJson).into(new ArrayList<>()));
            }
            Document running =
                    system.collection("jobs").find(Filters.eq("open", true)).first();
            Files.write(
                    folder.resolve("records.jsonl"),
                    records(system, running.getString("runId") + "/" + running.getInteger("round") + "/"));
        }
    }

    /** Every record of the open round, and the first of each other kind. */
    private static List<String> records(Deployment system, String openRound) throws IOException {
        List<String> lines = new ArrayList<>();
        Set<String> kinds = new HashSet<>();
        for (Topic topic : Topic.values()) {
            for (ConsumerRecord<String, byte[]> record : system.topics.records(topic)) {
                JsonNode value = Codec.mapper().readTree(record.value());
                boolean wanted = kinds.add(topic + value.at("/message/type").asText())
                        || record.key().startsWith(openRound);
                if (wanted && !record.key().equals("fixture-letter")) {
                    lines.add(Codec.mapper().writeValueAsString(new Fixtures.Sent(topic, record.key(), value)));
                }
            }
        }
        return lines;
    }
}
