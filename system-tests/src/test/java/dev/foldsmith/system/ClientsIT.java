package dev.foldsmith.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.control.Control;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The commands, each as a process that finds the stack by itself. */
@ExtendWith(SharedDeployment.class)
class ClientsIT {
    record Call(int status, String output) {}

    @Test
    void submitWaitsForOutcomesAndRulesWritesTheirFiles(Deployment system, @TempDir Path folder) throws IOException {
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.writeString(in.resolve("good.ll"), Instances.adds(29, 300));
        Files.writeString(in.resolve("wrong.ll"), Instances.wrong(29, 300));
        Files.writeString(in.resolve("prose.ll"), "no IR");

        Call submit = call(system, "submit", "--wait", "--format", "json", "--verifier", "builtin", in.toString());
        List<Result> results = submit.output()
                .lines()
                .map(line -> Events.read(line, OutcomeEvent.class).result())
                .toList();
        assertThat(results).extracting(Result::status).containsExactlyInAnyOrder("generalized", "invalid", "malformed");
        assertThat(submit.status()).isEqualTo(1);

        ProvedRule rule = results.stream()
                .map(Result::rule)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        assertThat(call(system, "rules", "--out", folder.resolve("out").toString())
                        .output())
                .contains(rule.text());
        assertThat(folder.resolve("out").resolve(rule.id() + ".rule")).content().contains("foldsmith-rule");
    }

    @Test
    void aDeadLetterIsReplayedOnce(Deployment system) throws IOException {
        system.topics.publish(Topic.INTAKE, "later", "{\"version\": 7}");
        system.topics.outcome("later");

        assertThat(call(system, "dead-letters", "--replay").output()).contains("version 7");
        system.awaitIdle();

        assertThat(system.topics.records(Topic.INTAKE))
                .filteredOn(record -> "later".equals(record.key()))
                .hasSize(2);
        assertThat(call(system, "dead-letters").output().lines())
                .filteredOn(line -> line.contains("version 7"))
                .hasSize(1);
    }

    static Call call(Deployment system, String... arguments) throws IOException {
        return call(system, Map.of(), arguments);
    }

    static Call call(Deployment system, Map<String, String> settings, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dfoldsmith.stack=" + system.stack.folder(),
                "-cp",
                System.getProperty("java.class.path"),
                Control.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("FOLDSMITH_TOPICS_PREFIX", Deployment.PREFIX);
        builder.environment().putAll(settings);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Call(process.onExit().join().exitValue(), output);
    }
}
