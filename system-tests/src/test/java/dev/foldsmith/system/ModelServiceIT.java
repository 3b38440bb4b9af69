package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.foldsmith.control.Service;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The proposer service against a mock endpoint, which fails once and then gives the model-written replies. */
@ExtendWith(SharedDeployment.class)
class ModelServiceIT {
    private static final String KEY = "not-a-real-key";

    private final List<String> keys = new CopyOnWriteArrayList<>();

    private HttpServer endpoint() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/chat/completions", exchange -> {
            keys.add(exchange.getRequestHeaders().getFirst("Authorization"));
            boolean first = keys.size() == 1;
            String content = first
                    ? KEY
                    : Files.readString(Deployment.HOME.resolve(
                            "core/src/test/resources/llm/xor-and-xor/" + (keys.size() - 1) + ".reply.md"));
            try (exchange) {
                exchange.sendResponseHeaders(first ? 403 : 200, 0);
                new ObjectMapper()
                        .writeValue(
                                exchange.getResponseBody(),
                                first
                                        ? Map.of("error", content)
                                        : Map.of("choices", List.of(Map.of("message", Map.of("content", content)))));
            }
        });
        server.start();
        return server;
    }

    private static JsonPath finish(Deployment system, String envelope) throws IOException {
        String job = system.api("modelled").body(envelope).post("/api/jobs").path("pairs[0].job");
        return Deployment.eventually()
                .until(
                        () -> system.api("modelled").get("/api/jobs/{id}", job).jsonPath(),
                        view -> view.getBoolean("ended"));
    }

    @Test
    void aJobSurvivesAFailedModelAndAsksItAgainWhenResubmitted(Deployment system) throws IOException {
        String envelope = new ObjectMapper()
                .writeValueAsString(Map.of(
                        "instance", Files.readString(Deployment.HOME.resolve("examples/xor-and-xor.ll")),
                        "options", Map.of("proposer", "llm", "verifier", "builtin", "reuse", false, "family", false)));
        ApiIT.assertProblem(system.api().body(envelope).post("/api/jobs"), 400, "FOLDSMITH_LLM_MODEL");
        HttpServer server = endpoint();
        try {
            system.start("modelled", Service.ORCHESTRATOR, Map.of("FOLDSMITH_LLM_MODEL", "mock"));
            system.restart(
                    Service.PROPOSER,
                    Map.of(
                            "FOLDSMITH_LLM_URL",
                            "http://127.0.0.1:" + server.getAddress().getPort() + "/v1",
                            "FOLDSMITH_LLM_KEY",
                            KEY));
            system.stack.awaitReady(List.of("modelled"));

            assertThat(finish(system, envelope).getString("result.notes")).contains("HTTP 403: [key]");
            JsonPath job = finish(system, envelope);
            assertThat(job.getString("result.rule.text")).contains("C3");
            assertThat(job.getList("verdicts.verdict")).containsSubsequence("malformed", "accepted");
            assertThat(job.getList("trail.findAll { it.llm }.llm.model")).containsExactly("mock", "mock");
            assertThat(system.api().get("/q/metrics").asString()
                            + system.api("modelled").get("/q/metrics").asString())
                    .contains("foldsmith_llm_calls_total{model=\"mock\"}", "foldsmith_llm_tokens_total{kind=\"reply\"");
            assertThat(keys).containsOnly("Bearer " + KEY);
            assertThat(system.log("proposer")).doesNotContain(KEY);
            assertThat(system.collection("jobs").find().map(Document::toJson)).noneMatch(json -> json.contains(KEY));
        } finally {
            server.stop(0);
            system.stop("modelled", "proposer");
        }
    }
}
