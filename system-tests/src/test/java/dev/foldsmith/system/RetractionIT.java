package dev.foldsmith.system;

import static dev.foldsmith.system.ApiIT.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Retraction;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.control.Service;
import dev.foldsmith.rule.Rule;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Rules that are taken back or withheld. Each test has a rule that no other finds. */
@ExtendWith(SharedDeployment.class)
class RetractionIT {
    private static final Submission.Choices REUSING = Instances.choices("builtin", true);

    @Test
    void anOperatorsRetractionOutlastsEverySubmission(Deployment system) throws IOException {
        String instance = Instances.pair(16, "%a = sub i16 7, %x\n %r = sub i16 20, %a", "%r = add i16 %x, 13");
        system.topics.submit("operator", instance, REUSING);
        OutcomeEvent first = system.topics.outcome("operator");
        String id = first.result().rule().id();
        assertProblem(retract(system, id, " "), 400, "reason");
        assertProblem(retract(system, "none", "why"), 404, "no such rule");
        assertProblem(
                system.api().header("Origin", "http://other.invalid").post("/api/rules/{id}/retraction", id),
                403,
                "own page");
        assertThat(ClientsIT.call(system, "retract", "none", "--reason", "why").status())
                .isEqualTo(1);

        assertThat(ClientsIT.call(system, "retract", id, "--reason", "slower on our cores")
                        .output())
                .contains("retracted: slower on our cores");

        RuleEvent retraction = system.topics.revision(id, 2);
        assertThat(retraction.retractionCause()).isEqualTo("operator");
        assertThat(Rule.parse(retraction.rule().file()).evidence().proved()).isEmpty();
        retract(system, id, "again").then().body("revision", equalTo(2));
        Result.Withheld retracted = new Result.Withheld(id, "retracted");
        assertThat(result(system, first.job()).withheld()).isEqualTo(retracted);

        system.topics.submit("operator", instance, REUSING);
        system.topics.answer(instance.replace("i16", "i32"), REUSING);
        system.awaitIdle();
        assertThat(system.topics.events(Topic.OUTCOMES, OutcomeEvent.class).stream()
                        .map(OutcomeEvent::result)
                        .filter(result -> retracted.equals(result.withheld()))
                        .distinct())
                .as("the answers to the same submission, and to another instance")
                .hasSize(2)
                .allMatch(result -> result.rule() == null && result.reason().contains("slower on our cores"));
        assertThat(system.topics.revisions(id)).hasSize(2);
    }

    @Test
    void aRuleFallsWithItsInstanceAndWithNoOtherWrongPair(Deployment system) throws IOException {
        String instance = Instances.pair(16, "%a = xor i16 %x, -1\n %r = add i16 %a, 1", "%r = sub i16 0, %x");
        String id = system.topics.answer(instance, REUSING).result().rule().id();

        assertThat(system.topics
                        .answer(instance.replace("sub i16 0", "sub i16 9"), REUSING)
                        .result()
                        .status())
                .isEqualTo("invalid");
        system.api().get("/api/rules/{id}", id).then().body("standing", equalTo("proved"));

        ScriptedAlive.REFUTES.choose();
        assertThat(system.topics
                        .answer(instance, Instances.choices("alive2", true))
                        .result()
                        .status())
                .isEqualTo("invalid");
        assertThat(system.topics.revision(id, 2).retraction()).contains("its instance is refuted");
        assertProblem(system.api().get("/api/exports/cpp?rule={id}", id), 410, "refuted");
    }

    @Test
    void mandatoryConfirmationCoversWhatWasStoredWithoutIt(Deployment system, @TempDir Path out) throws IOException {
        Submission.Choices checked = Instances.choices("auto", true);
        String instance = Instances.pair(16, "%a = add i16 %x, 7\n %r = sub i16 20, %a", "%r = sub i16 13, %x");
        OutcomeEvent first = system.topics.answer(instance, checked);
        String id = first.result().rule().id();
        Map<String, String> mandatory = Map.of("FOLDSMITH_REQUIRE_ALIVE2", "true");
        assertThat(ClientsIT.call(system, "rules", "--out", out.toString()).output())
                .contains(id);
        assertThat(ClientsIT.call(system, mandatory, "rules", "--out", out.toString())
                        .output())
                .doesNotContain(id);
        assertThat(out.resolve(id + ".rule")).doesNotExist();
        try {
            system.restart(Service.ORCHESTRATOR, mandatory);
            assertWithheld(system, id, first.job(), "unconfirmed", "mandatory");
            for (String again : List.of(instance, instance.replace("i16", "i32"))) {
                Result withheld = system.topics.answer(again, checked).result();
                assertThat(withheld.rule()).isNull();
                assertThat(withheld.reason()).contains("mandatory");
            }

            system.outdate(id);
            assertThat(system.topics.revision(id, 2).retractionCause()).isEqualTo("unproved");

            ScriptedAlive.CONFIRMS.choose();
            assertThat(system.topics.answer(instance, checked).result().rule().alive2())
                    .isEqualTo("confirmed");
            assertThat(system.topics.revision(id, 3).retraction()).isNull();
            system.api().get("/api/rules").then().body("items.rule.id", hasItem(id));
            assertThat(ClientsIT.call(system, mandatory, "rules").output()).contains(id);
        } finally {
            system.stop("orchestrator");
        }
    }

    static Response retract(Deployment system, String id, String reason) throws IOException {
        return system.api()
                .contentType("application/json")
                .body(Events.write(new Retraction(reason)))
                .post("/api/rules/{id}/retraction", id);
    }

    static Result result(Deployment system, String job) throws IOException {
        return Events.read(system.api().get("/api/jobs/{id}", job).asString(), OutcomeEvent.class)
                .result();
    }

    /** Tries each call that gives out a rule. */
    static void assertWithheld(Deployment system, String id, String job, String standing, String reason)
            throws IOException {
        for (String path : List.of("/api/rules/{id}", "/api/rules/{id}/file", "/api/exports/cpp?rule={id}")) {
            assertProblem(system.api().get(path, id), 409, reason);
        }
        system.api().get("/api/rules?limit=500").then().body("items.rule.id", not(hasItem(id)));
        system.api().get("/api/rules?limit=500&withheld=true").then().body("items.rule.id", hasItem(id));
        system.api()
                .get("/api/rules/{id}?withheld=true", id)
                .then()
                .body("standing", equalTo(standing))
                .body("rule.widths", empty())
                .body("rule.file", not(containsString("; proved:")));
        try (ZipInputStream zip =
                new ZipInputStream(system.api().get("/api/rules/archive").asInputStream())) {
            for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                assertThat(entry.getName()).doesNotContain(id);
            }
        }
        Result result = result(system, job);
        assertThat(result.status()).isEqualTo("unknown");
        assertThat(result.rule()).isNull();
        assertThat(result.withheld()).isEqualTo(new Result.Withheld(id, standing));
    }
}
