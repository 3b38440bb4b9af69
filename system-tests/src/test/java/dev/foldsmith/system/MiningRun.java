package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.workflow.Codec;
import io.restassured.response.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;

/** Mines the command line's test tree on the services, and compares the report with that of a local run. */
final class MiningRun {
    private static final String TREE =
            Deployment.HOME.resolve("cli/src/test/resources/mine").toString();

    private final Deployment system;
    private final CompletableFuture<ClientsIT.Call> call;

    /** Starts the client, which goes on by itself. */
    MiningRun(Deployment system, String batch) {
        this.system = system;
        this.call = CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return ClientsIT.call(
                                system,
                                "mine",
                                "--on-services",
                                "--batch",
                                batch,
                                "--verifier=builtin",
                                "--format=json",
                                TREE);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                Executors.newVirtualThreadPerTaskExecutor());
    }

    void assertTheLocalReportAndItsSites() throws IOException {
        StringWriter local = new StringWriter();
        new Foldsmith(
                        Toolchain.discover(),
                        InputStream.nullInputStream(),
                        new PrintWriter(local),
                        new PrintWriter(Writer.nullWriter()))
                .run("mine", "--verifier=builtin", "--format=json", TREE);
        Deployment.eventually().until(call::isDone);
        assertThat(call.join().status()).isZero();
        assertThat(findings(call.join().output())).isNotEmpty().isEqualTo(findings(local.toString()));
        List<Integer> sites = read(call.join().output()).stream()
                .map(finding -> finding.get("sites").asInt())
                .sorted(Comparator.reverseOrder())
                .toList();
        String after = "";
        for (int count : sites) {
            Response page = system.api().queryParam("after", after).get("/api/rules?sort=sites&limit=1&domain=integer");
            page.then()
                    .body("items[0].sites.count", equalTo(List.of(count)))
                    .body("items[0].sites[0].places[0]", containsString(".ll:"));
            after = page.path("next");
        }
        System.out.println("mining: the report is " + (call.join().output().equals(local.toString()) ? "" : "not ")
                + "the local one to the byte");
    }

    private static List<JsonNode> read(String report) throws IOException {
        return Codec.mapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(report)
                .readAll();
    }

    /** Each one's first place and source. How far its rule reaches depends on what a cold process gets done within a job's budget. */
    private static List<String> findings(String report) throws IOException {
        return read(report).stream()
                .map(finding ->
                        finding.at("/places/0") + finding.get("pair").asText().split("@tgt", 2)[0])
                .toList();
    }
}
