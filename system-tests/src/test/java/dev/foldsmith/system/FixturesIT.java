package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.workflow.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(SharedDeployment.class)
class FixturesIT {
    static Stream<String> releases() {
        return Stream.of(Fixtures.ROOT.toFile().list()).sorted();
    }

    @Test
    void aRunningJobWhoseRuleIsNoLongerReadStillEnds(Deployment system) throws IOException {
        String running =
                Files.readAllLines(Fixtures.ROOT.resolve("0.1.0/jobs.jsonl")).getLast();
        Document job = Document.parse(running.replace(" ret ", " unheard ")).append("_id", "unreadable");
        assertThat(job.getBoolean("open")).isTrue();
        system.database("foldsmith").getCollection("jobs").insertOne(job);

        Deployment.eventually().until(() -> RetractionIT.result(system, "unreadable") != null);
        assertThat(RetractionIT.result(system, "unreadable").status()).isIn("malformed", "unsupported");
    }

    @ParameterizedTest
    @MethodSource("releases")
    void whatAReleaseWroteOpensAndItsRunningJobEnds(String release, Deployment system) throws IOException {
        Path folder = Fixtures.ROOT.resolve(release);
        system.awaitIdle();
        int letters = system.topics.records(Topic.DEAD_LETTERS).size();
        Fixtures.load(folder, system.database("foldsmith"));
        for (String line : Files.readAllLines(folder.resolve("records.jsonl"))) {
            Fixtures.Sent sent = Codec.mapper().readValue(line, Fixtures.Sent.class);
            Record event = Events.read(sent.value().toString(), sent.topic().event());
            assertThat(Codec.mapper().readTree(Events.write(event)).fieldNames())
                    .toIterable()
                    .containsAll(sent.value()::fieldNames);
            if (sent.topic() == Topic.INTAKE || Topic.PIPELINE.contains(sent.topic())) {
                system.topics.publish(sent.topic(), sent.key(), sent.value().toString());
            }
        }
        Deployment.eventually()
                .until(() -> system.api()
                        .get("/api/rules?withheld=true")
                        .<List<?>>path("items")
                        .isEmpty());
        system.awaitIdle();

        assertThat(system.topics.records(Topic.DEAD_LETTERS)).hasSize(letters);
        for (String line : Files.readAllLines(folder.resolve("jobs.jsonl"))) {
            Result result = Events.read(
                    Codec.mapper()
                            .readTree(system.api()
                                    .get("/api/jobs/{id}", Document.parse(line).getString("_id"))
                                    .asString())
                            .get("result")
                            .toString(),
                    Result.class);
            assertThat(result.status()).isEqualTo("generalized");
            assertThat(result.notes()).isEmpty();
            system.api()
                    .get("/api/rules/{id}/sources", result.rule().id())
                    .then()
                    .statusCode(200);
        }
        assertThat(system.topics.outcome(Fixtures.RUNNING).result().rule().widths())
                .contains("W=i64");
        Pair instance = PairParser.parse(Instances.merge("lshr", 64, 3, 4, 7));
        assertThat(Coverage.rewrite(
                        Rule.parse(Files.readString(folder.resolve("ended.rule"))), instance, new BuiltinVerifier()))
                .isPresent();
    }
}
