package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.workflow.Codec;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One batch through the command line and through the services, in one run. Both are first warmed on other instances, and
 * then the database is emptied. Reuse is off.
 */
class BatchBenchmark {
    private final String verifier = System.getProperty("verifier", "builtin");
    private final Submission.Choices choices =
            Instances.choices(verifier, false).withFamily(true);

    @Test
    void compare(@TempDir Path folder) throws IOException {
        List<Path> batch = files(Deployment.HOME.resolve(System.getProperty("batch", "examples")));
        List<Path> warming = new ArrayList<>(write(folder.resolve("warming"), Instances.mixed(80, 1)));
        if (System.getProperty("warming") != null) {
            warming.addAll(files(Deployment.HOME.resolve(System.getProperty("warming"))));
        }
        try (Deployment system = new Deployment("batch", Map.of())) {
            commandLine(warming);
            services(system, "warming", warming);
            system.awaitIdle();
            Stream.of("jobs", "verdicts", "outcomes", "rules", "sources", "shapes")
                    .forEach(name -> system.collection(name).deleteMany(new Document()));

            Map<String, JsonNode> expected = new HashMap<>();
            double local = Meter.seconds(() -> expected.putAll(commandLine(batch)));
            Map<String, Double> before = new Meter(system).processorSeconds();
            double remote = Meter.seconds(() -> services(system, "batch", batch));
            System.out.printf(
                    "%d instances: command line %.1f s, services %.1f s, ratio %.2f%n",
                    batch.size(), local, remote, remote / local);
            new Meter(system)
                    .processorSeconds()
                    .forEach((name, seconds) -> System.out.printf(
                            "  processor time of %-24s %6.1f ms an instance%n",
                            name, (seconds - before.getOrDefault(name, 0.0)) * 1000 / batch.size()));
            system.awaitIdle();
            reportVolume(system, batch.size());
            reportSingles(
                    system,
                    write(
                            folder.resolve("singles"),
                            IntStream.range(0, 9)
                                    .mapToObj(n -> Instances.adds(20_000 + n, 77))
                                    .toList()));

            int rules = system.topics.records(Topic.GENERALIZED_RULES).size();
            services(system, "again", batch);
            system.awaitIdle();
            System.out.printf(
                    "publishing the batch again added %d rule events%n",
                    system.topics.records(Topic.GENERALIZED_RULES).size() - rules);
            Contract.assertOneOutcomeEach(
                    system, batch.stream().map(file -> id("batch", file)).toList());
            assertAlike(system, batch, expected);
        }
    }

    private void reportSingles(Deployment system, List<Path> singles) {
        double[] added = singles.stream()
                .mapToDouble(file -> Meter.seconds(() -> services(system, "single", List.of(file)))
                        - Meter.seconds(() -> commandLine(List.of(file))))
                .sorted()
                .toArray();
        System.out.printf(
                "one idle instance: the services add %.2f s (median), %.2f s at most%n",
                added[added.length / 2], added[added.length - 1]);
    }

    private static void reportVolume(Deployment system, int count) {
        Set<String> jobs =
                system.collection("jobs").distinct("_id", String.class).into(new HashSet<>());
        List<ConsumerRecord<String, byte[]>> records = Topic.PIPELINE.stream()
                .flatMap(topic -> system.topics.records(topic).stream())
                .filter(record -> jobs.contains(record.key().split("-", 2)[0]))
                .toList();
        long stored = Stream.of("jobs", "verdicts", "outcomes", "rules", "sources", "shapes")
                .flatMap(name -> system.collection(name).find().into(new ArrayList<>()).stream())
                .mapToLong(document -> document.toJson().length())
                .sum();
        long writes = system.collection("jobs").find().into(new ArrayList<>()).stream()
                .mapToLong(job -> job.getInteger("version"))
                .sum();
        System.out.printf(
                "  an instance takes %d inner records of %d KB, %d writes of its job, and %d KB of documents; %d proofs moved to the slow topic%n",
                records.size() / count,
                records.stream().mapToLong(ConsumerRecord::serializedValueSize).sum() / count / 1024,
                writes / count,
                stored / count / 1024,
                records.stream()
                        .filter(record -> record.topic().endsWith(Topic.SLOW_VERIFIER.label()))
                        .count());
    }

    private static void assertAlike(Deployment system, List<Path> batch, Map<String, JsonNode> expected) {
        List<String> differences = new ArrayList<>();
        List<String> cutShort = new ArrayList<>();
        Map<String, Integer> tally = new TreeMap<>();
        for (Path file : batch) {
            JsonNode local = expected.get(file.toString());
            Result remote = system.topics.outcome(id("batch", file)).result();
            String rule = remote.rule() == null ? "" : remote.rule().id();
            tally.merge(
                    remote.status()
                            + (remote.rule() == null ? "" : ", " + remote.rule().alive2()),
                    1,
                    Integer::sum);
            if (!local.get("status").asText().equals(remote.status())
                    || !local.at("/rule/id").asText().equals(rule)) {
                (remote.exhausted() || local.get("exhausted").asBoolean() ? cutShort : differences)
                        .add("%s: %s %s, but the services: %s %s"
                                .formatted(
                                        file.getFileName(),
                                        local.get("status"),
                                        local.at("/rule/text"),
                                        remote.status(),
                                        remote.rule() == null
                                                ? remote.reason()
                                                : remote.rule().text()));
            }
        }
        System.out.printf(
                "%s; %d of %d have the command line's status and rule; out of budget, these differ: %s%n",
                tally, batch.size() - differences.size() - cutShort.size(), batch.size(), cutShort);
        assertThat(differences).isEmpty();
    }

    private Map<String, JsonNode> commandLine(List<Path> files) {
        StringWriter out = new StringWriter();
        new Foldsmith(
                        Toolchain.discover(),
                        InputStream.nullInputStream(),
                        new PrintWriter(out),
                        new PrintWriter(Writer.nullWriter()))
                .run(Stream.concat(
                                Stream.of("generalize", "--format=json", "--verifier=" + verifier),
                                files.stream().map(Path::toString))
                        .toArray(String[]::new));
        try {
            return Codec.mapper().readerFor(JsonNode.class).<JsonNode>readValues(out.toString()).readAll().stream()
                    .collect(Collectors.toMap(line -> line.get("source").asText(), line -> line));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void services(Deployment system, String pass, List<Path> files) {
        try {
            for (Path file : files) {
                system.topics.submit(id(pass, file), Files.readString(file), choices);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        files.forEach(file -> system.topics.outcome(id(pass, file)));
    }

    private static String id(String pass, Path file) {
        return pass + "-" + file.getFileName();
    }

    private static List<Path> write(Path folder, List<String> instances) throws IOException {
        Files.createDirectories(folder);
        for (int i = 0; i < instances.size(); i++) {
            Files.writeString(folder.resolve(i + ".ll"), instances.get(i));
        }
        return files(folder);
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".ll"))
                    .sorted()
                    .toList();
        }
    }
}
