package dev.foldsmith.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.foldsmith.llm.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The released archive, which loads the real client, against servers on the loopback interface. */
@Timeout(1800)
class ModelIT {
    private static final String KEY = "not-a-real-key";
    private static final Path REPLY = Path.of("../core/src/test/resources/llm/xor-and-xor/2.reply.md");

    @TempDir
    static Path home;

    private record Call(int status, String out, String err) {
        List<JsonNode> json() throws IOException {
            return new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(out)
                    .readAll();
        }

        List<String> column(String pointer) throws IOException {
            return json().stream().map(row -> row.at(pointer).asText()).toList();
        }
    }

    @BeforeAll
    static void unpack() throws IOException, InterruptedException {
        Call tar = run("tar", "-xf", System.getProperty("archive"), "--strip-components=1");
        assertThat(tar.status()).as(tar.err()).isZero();
    }

    private static Call run(String... command) throws IOException, InterruptedException {
        Path err = Files.createTempFile(home, "err", "");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(home.toFile()).redirectError(err.toFile());
        builder.environment().remove("FOLDSMITH_STATE");
        builder.environment().putAll(Map.of("JAVA_HOME", System.getProperty("java.home"), Endpoint.KEY_VARIABLE, KEY));
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Call(process.waitFor(), out, Files.readString(err));
    }

    private static Call generalize(String arguments) throws IOException, InterruptedException {
        return run(("./foldsmith generalize --format json --proposer llm " + arguments).split(" "));
    }

    @Test
    void asksRecordsAndReplaysWithoutShowingTheKey() throws IOException, InterruptedException {
        List<String> keys = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/chat/completions", exchange -> {
            keys.add(exchange.getRequestHeaders().getFirst("Authorization"));
            Object message = Map.of("content", keys.size() == 1 ? Files.readString(REPLY) : KEY + "\nNONE");
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                new ObjectMapper()
                        .writeValue(exchange.getResponseBody(), Map.of("choices", List.of(Map.of("message", message))));
            }
        });
        server.start();
        String job = "--verifier builtin --llm-model mock --llm-cache recording examples/xor-and-xor.ll";
        Call asked;
        try {
            asked = generalize(
                    "--llm-url http://localhost:" + server.getAddress().getPort() + "/v1 " + job);
        } finally {
            server.stop(0);
        }
        assertThat(asked.err()).isEmpty();
        assertThat(asked.column("/rule/text")).singleElement().asString().contains("C3");
        assertThat(asked.column("/llm/calls")).containsExactly(String.valueOf(keys.size()));
        assertThat(asked.json().getFirst().at("/rule/trail").findValuesAsText("model"))
                .containsOnly("mock");
        assertThat(keys).containsOnly("Bearer " + KEY);
        assertThat(asked.out()).doesNotContain(KEY);
        try (Stream<Path> recorded = Files.list(home.resolve("recording"))) {
            assertThat(recorded)
                    .hasSameSizeAs(keys)
                    .allSatisfy(file -> assertThat(file).content().doesNotContain(KEY));
        }
        assertThat(generalize(job).column("/rule/text")).isEqualTo(asked.column("/rule/text"));
    }

    /** Needs llama.cpp's {@code llama-server} on the path, and {@code -Dllama.model} naming a GGUF file. */
    @Test
    @EnabledIfSystemProperty(named = "llama.model", matches = ".+")
    void aRealSmallModelEndsEveryJobCleanlyAndPassesNothingUnsound() throws IOException, InterruptedException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        List<String> command = new ArrayList<>(List.of("llama-server", "--model", System.getProperty("llama.model")));
        command.addAll(List.of(
                ("--host 127.0.0.1 --threads 1 --parallel 1 --ctx-size 4096 --seed 1 --port " + port).split(" ")));
        Process server = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("llama.log").toFile())
                .start();
        Call call;
        try {
            call = generalize(
                    "--jobs 1 --llm-model small --llm-calls 3 --llm-reply-tokens 300 --llm-retries 6 --llm-url http://127.0.0.1:"
                            + port + "/v1 examples/xor-and-xor.ll examples/bit-position.ll examples/negated-sign.ll");
        } finally {
            server.destroy();
        }
        assertThat(call.status()).as(call.err()).isZero();
        assertThat(call.json()).hasSize(3);
        for (JsonNode result : call.json()) {
            System.out.println(result.at("/rule/text") + " " + result.get("llm") + " " + result.get("notes"));
            assertThat(result.at("/llm/replyTokens").asInt()).isPositive();
            Files.writeString(home.resolve("proof.ll"), result.at("/rule/proof").asText());
            Call check = run("./foldsmith", "verify", "--format", "json", "proof.ll");
            assertThat(check.column("/verdict")).singleElement().asString().startsWith("valid");
        }
    }
}
