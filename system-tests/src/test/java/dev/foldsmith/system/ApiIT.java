package dev.foldsmith.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasKey;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.control.Service;
import dev.foldsmith.rule.Family;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedDeployment.class)
class ApiIT {
    @Test
    void aJobShowsItsTrailVerdictsAndRule(Deployment system) throws IOException {
        JsonPath job = finish(system, Instances.adds(17, 900));

        assertThat(job.getString("result.status")).isEqualTo("generalized");
        assertThat(job.getList("trail.stage")).contains("instance", "widths", "confirm");
        assertThat(job.getList("verdicts.verdict")).contains("accepted", "widths-tried");
        assertThat(job.getInt("verdicts[0].candidate.costs.instructionsBefore"))
                .isGreaterThan(job.getInt("verdicts[0].candidate.costs.instructionsAfter"));
        String id = job.getString("result.rule.id");
        assertThat(Family.parse(system.api().get("/api/rules/{id}/file", id).asString())
                        .lead()
                        .id())
                .isEqualTo(id);
        system.api().get("/api/rules/{id}/sources", id).then().body("items.job", hasItem(job.getString("id")));
    }

    @Test
    void aRefutedCandidateShowsItsCounterexample(Deployment system) throws IOException {
        JsonPath job = finish(system, Instances.wrong(17, 900));

        assertThat(job.getString("verdicts[0].verdict")).isEqualTo("invalid");
        assertThat(job.<String, String>getMap("verdicts[0].candidate.counterexample"))
                .containsKey("%x");
    }

    @Test
    void rulesArePagedFilteredAndExported(Deployment system) throws IOException {
        finish(system, Instances.adds(17, 900));
        finish(system, Instances.xors(17, 900));
        List<String> all = system.api().get("/api/rules?limit=500").path("items.rule.id");

        List<String> paged = new ArrayList<>();
        for (String after = ""; after != null; ) {
            Response page = system.api().queryParam("after", after).get("/api/rules?limit=1");
            paged.addAll(page.path("items.rule.id"));
            after = page.path("next");
        }
        assertThat(paged).hasSizeGreaterThan(1).isEqualTo(all);
        assertThat(system.api()
                        .queryParam("q", "^")
                        .get("/api/rules")
                        .<List<String>>path("items.rule.collect { it.family ?: it.text }"))
                .hasSizeBetween(1, all.size() - 1)
                .allMatch(text -> text.contains("^"));
        system.api().queryParam("q", ".*").get("/api/rules").then().body("items.size()", equalTo(0));
        system.api().get("/api/rules?domain=vector").then().body("items.size()", equalTo(0));
        List<String> exported = new ArrayList<>();
        try (ZipInputStream zip =
                new ZipInputStream(system.api().get("/api/rules/archive").asInputStream())) {
            while (zip.getNextEntry() != null) {
                exported.add(Family.parse(new String(zip.readAllBytes(), UTF_8))
                        .lead()
                        .id());
            }
        }
        assertThat(exported).isEqualTo(all);
    }

    @Test
    void rulesAreFoundByTheirWordsIdsAndEveryDomain(Deployment system) throws IOException {
        String xors = finish(system, Instances.xors(17, 900)).getString("result.rule.id");
        String loaded = finish(system, """
        define float @src(ptr %p, float %x) {
                  store float %x, ptr %p
                  %v = load float, ptr %p
                  ret float %v
                }
                define float @tgt(ptr %p, float %x) {
                  store float %x, ptr %p
                  ret float %x
                }
                """).getString("result.rule.id");
        for (String query : List.of("xor", " XOR  c1 ", xors, xors.substring(0, 8))) {
            assertThat(system.api()
                            .queryParam("q", query)
                            .get("/api/rules?limit=500")
                            .<List<String>>path("items.rule.id"))
                    .as(query)
                    .contains(xors)
                    .doesNotContain(loaded);
        }
        for (String query : List.of("domain=memory", "domain=float", "q=store load")) {
            assertThat(system.api().get("/api/rules?" + query).<List<String>>path("items.rule.id"))
                    .as(query)
                    .contains(loaded)
                    .doesNotContain(xors);
        }
    }

    @Test
    void aDatabaseThatRefusesThePasswordEndsTheStart(Deployment system) throws IOException {
        system.start(
                "refused",
                Service.ORCHESTRATOR,
                Map.of(
                        "QUARKUS_MONGODB_CREDENTIALS_USERNAME",
                        "nobody",
                        "QUARKUS_MONGODB_CREDENTIALS_PASSWORD",
                        "not-a-real-password"));
        try {
            Deployment.eventually()
                    .until(() -> system.stack.daemons().find("refused").isEmpty());
            assertThat(system.log("refused"))
                    .contains("refuses the user name or the password")
                    .doesNotContain("not-a-real-password");
        } finally {
            system.stop("refused");
        }
    }

    @Test
    void errorsAreProblems(Deployment system) throws IOException {
        assertProblem(system.api().get("/api/jobs/none"), 404, "no such job");
        assertProblem(system.api().get("/api/rules?limit=0"), 400, "limit");
        assertProblem(system.api().get("/api/rules?limit=many"), 400, "limit");
        assertProblem(system.api().delete("/api/rules"), 405, "method");
        assertProblem(post(system, "{\"instance\": "), 400, "not JSON");
        assertProblem(post(system, "define i8 @src("), 422, "instance");
        assertProblem(post(system, "x".repeat(Submission.MAX_BYTES + 1)), 413, "limit");
        assertProblem(system.api().header("Origin", "http://other.invalid").get("/api/rules"), 403, "own page");
        assertProblem(system.api().header("Host", "other.invalid").get("/api/rules"), 403, "loopback");
    }

    @Test
    void openApiDescribesThePaths(Deployment system) throws IOException {
        system.api()
                .get("/q/openapi?format=json")
                .then()
                .body("paths", hasKey("/api/jobs/{id}"))
                .body("paths", hasKey("/api/rules"))
                .body("paths", hasKey("/api/rules/{id}/retraction"))
                .body("components.schemas.RuleView.properties", allOf(hasKey("standing"), hasKey("retractionCause")))
                .body("components.schemas", hasKey("Submission"));
    }

    @Test
    void beyondLoopbackTheApiNeedsAToken(Deployment system) throws IOException {
        system.start("exposed", Service.ORCHESTRATOR, Map.of("QUARKUS_HTTP_HOST", "0.0.0.0"));
        system.start("guarded", Service.ORCHESTRATOR, Map.of("FOLDSMITH_API_TOKEN", "a-test-token"));
        try {
            Deployment.eventually()
                    .until(() -> system.stack.daemons().find("exposed").isEmpty());
            assertThat(system.log("exposed")).contains("FOLDSMITH_API_TOKEN").doesNotContain("Listening");

            system.stack.awaitReady(List.of("guarded"));
            assertProblem(system.api("guarded").get("/api/rules"), 401, "token");
            assertProblem(
                    system.api("guarded")
                            .header("Authorization", "Bearer other")
                            .post("/api/jobs"),
                    401,
                    "token");
            assertProblem(system.api("guarded").post("/api/rules/any/retraction"), 401, "token");
            system.api("guarded")
                    .header("Authorization", "Bearer a-test-token")
                    .get("/api/rules")
                    .then()
                    .statusCode(200);
            assertThat(system.log("guarded")).doesNotContain("a-test-token");
        } finally {
            system.stop("exposed", "guarded");
        }
    }

    @Test
    void theDashboardAndTheAlertsNameOnlyMetricsThatExist(Deployment system) throws IOException {
        JsonPath job = finish(system, Instances.absorbed("and", 255, "and", 15));
        assertThat(system.log("orchestrator")).contains("job=" + job.getString("id"));
        StringBuilder scraped = new StringBuilder();
        for (Service service : Service.values()) {
            scraped.append(system.api(service.label())
                    .accept("text/plain")
                    .get("/q/metrics")
                    .asString());
        }
        for (String file : List.of("alerts.yml", "dashboard.json")) {
            String text = Files.readString(
                    Deployment.HOME.resolve("deploy/monitoring").resolve(file));
            assertThat(Pattern.compile("\\b(foldsmith|jvm|process)_\\w+")
                            .matcher(text)
                            .results()
                            .map(name -> name.group()))
                    .isNotEmpty()
                    .allMatch(name -> Pattern.compile("(?m)^" + name + "[ {]")
                            .matcher(scraped)
                            .find());
        }
        system.api("verifier")
                .get("/q/health/ready")
                .then()
                .body("checks.find { it.name == 'tools' }.data.'alive-tv'", equalTo("found"));
    }

    static JsonPath finish(Deployment system, String instance) throws IOException {
        String job = post(system, Events.write(new Submission(null, null, "api.ll", instance, Instances.FRESH)))
                .then()
                .statusCode(202)
                .extract()
                .header("Location");
        Deployment.eventually().until(() -> system.api().get(job).<Boolean>path("ended"));
        system.awaitIdle();
        return system.api().get(job).jsonPath();
    }

    private static Response post(Deployment system, String body) throws IOException {
        return system.api().contentType("text/plain").body(body).post("/api/jobs");
    }

    static void assertProblem(Response response, int status, String detail) {
        response.then()
                .statusCode(status)
                .contentType("application/problem+json")
                .body("status", equalTo(status))
                .body("detail", containsString(detail));
    }
}
