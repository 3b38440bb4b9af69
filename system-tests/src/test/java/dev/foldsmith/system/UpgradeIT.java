package dev.foldsmith.system;

import static dev.foldsmith.system.ApiIT.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.control.Service;
import dev.foldsmith.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * Starts on a database that 0.1.0 wrote, with three right rules and a wrong one. The wrong one takes the declared size of
 * an external array for its real size, and so loads the first entry in place of any other. It does hold
 * where the index has one bit, which must not keep it standing.
 */
@ExtendWith(SharedDeployment.class)
class UpgradeIT {
    private static final Path RELEASED = Fixtures.ROOT.resolve("0.1.0/unsound");
    private static final String DATABASE = "upgraded";
    private static final Map<String, String> SETTINGS = Map.of(
            "QUARKUS_MONGODB_DATABASE",
            DATABASE,
            "FOLDSMITH_ORCHESTRATOR_RECHECKS",
            "2",
            "FOLDSMITH_ORCHESTRATOR_MAX_JOBS",
            "2");
    private static final String WRONG = "first-entry.ll";

    /** The release died before it had published this rule and its outcome. */
    private static final String UNSENT = "negation.ll";

    /** The release's events, by their sources. */
    private final Map<String, RuleEvent> released = new HashMap<>();

    @Test
    void theWrongRuleIsRetractedAndTheRightOnesStand(Deployment system, @TempDir Path out) throws IOException {
        system.awaitIdle();
        system.stop("orchestrator", "verifier");
        MongoDatabase database = restore(system);
        try {
            system.start("orchestrator", Service.ORCHESTRATOR, SETTINGS);
            system.start("second", Service.ORCHESTRATOR, SETTINGS);
            system.stack.awaitReady(List.of("orchestrator", "second"));
            Deployment.eventually().until(() -> openRechecks(database) == 2);
            nothingIsServedMeanwhile(system, out);
            RuleEvent wrong = released.get(WRONG);
            String resubmitted =
                    system.api().body(wrong.instance()).post("/api/jobs").path("pairs[0].job");
            assertThat(openRechecks(database)).isEqualTo(2);

            system.stack.daemons().find("second").orElseThrow().destroyForcibly();
            system.start("verifier", Service.VERIFIER, Map.of());

            theWrongRuleIsRetracted(system, wrong);
            Deployment.eventually().until(() -> RetractionIT.result(system, resubmitted) != null);
            assertThat(RetractionIT.result(system, resubmitted).status()).isIn("invalid", "unknown");
            theRightRulesStand(system, out);
        } finally {
            system.stop("orchestrator", "second");
        }
    }

    private MongoDatabase restore(Deployment system) throws IOException {
        MongoDatabase database = system.database(DATABASE);
        Fixtures.load(RELEASED, database);
        for (Document rule : database.getCollection("rules").find()) {
            RuleEvent event = Events.read(rule.getString("event"), RuleEvent.class);
            released.put(event.source(), event);
            if (!event.source().equals(UNSENT)) {
                system.topics.publish(Topic.GENERALIZED_RULES, event.key(), rule.getString("event"));
            }
        }
        RuleEvent unsent = released.get(UNSENT);
        database.getCollection("rules").updateOne(Filters.eq(unsent.rule().id()), Updates.set("unsent", true));
        for (String name : List.of("jobs", "outcomes")) {
            database.getCollection(name).updateOne(Filters.eq("source", UNSENT), Updates.set("unsent", true));
        }
        return database;
    }

    private static long openRechecks(MongoDatabase database) {
        return database.getCollection("jobs")
                .countDocuments(Filters.and(Filters.eq("open", true), Filters.eq("recheck", true)));
    }

    private void nothingIsServedMeanwhile(Deployment system, Path out) throws IOException {
        String listed = ClientsIT.call(system, "rules", "--out", out.toString()).output();
        for (RuleEvent event : released.values()) {
            String id = event.rule().id();
            assertThat(listed).doesNotContain(id);
            assertThat(out.resolve(id + ".rule")).doesNotExist();
            if (!event.source().equals(UNSENT)) {
                RetractionIT.assertWithheld(system, id, event.job(), "stale", "being proved again");
            }
        }
    }

    private static void theWrongRuleIsRetracted(Deployment system, RuleEvent wrong) throws IOException {
        String id = wrong.rule().id();
        RuleEvent retraction = system.topics.revision(id, 2);
        assertThat(retraction.retraction()).isNotBlank();
        assertThat(retraction.version())
                .as("so that the release's consumers read it")
                .isEqualTo(1);
        system.api().get("/api/rules?retracted=true").then().body("items.rule.id", equalTo(List.of(id)));
        assertProblem(system.api().get("/api/rules/{id}/file", id), 410, "retracted");
        assertThat(RetractionIT.result(system, wrong.job()).withheld()).isEqualTo(new Result.Withheld(id, "retracted"));
    }

    private void theRightRulesStand(Deployment system, Path out) throws IOException {
        assertThat(Rule.parse(system.topics.outcome("negation").result().rule().file())
                        .evidence()
                        .proved())
                .as("the outcome that the release had left unsent")
                .isNotEmpty();
        List<RuleEvent> right = released.values().stream()
                .filter(event -> !event.source().equals(WRONG))
                .toList();
        for (RuleEvent old : right) {
            RuleEvent fresh = system.topics.revision(old.rule().id(), 2);
            assertThat(fresh.retraction()).isNull();
            assertThat(fresh.rule().widths()).containsAll(old.rule().widths());
            assertThat(fresh.rule().costs()).isEqualTo(old.rule().costs());
            assertThat(RetractionIT.result(system, old.job()).rule().widths())
                    .isEqualTo(fresh.rule().widths());
        }
        assertThat(system.topics.revisions(released.get(UNSENT).rule().id())).noneMatch(event -> event.revision() == 1);
        assertThat(system.api().get("/api/rules").<List<String>>path("items.rule.id"))
                .containsExactlyInAnyOrderElementsOf(
                        right.stream().map(event -> event.rule().id()).toList());
        Contract.assertSchema(Topic.GENERALIZED_RULES, system.topics.records(Topic.GENERALIZED_RULES));

        ClientsIT.call(system, "rules", "--out", out.toString());
        assertThat(out.resolve(released.get(WRONG).rule().id() + ".rule")).doesNotExist();
        for (RuleEvent old : right) {
            assertThat(Rule.parse(Files.readString(out.resolve(old.rule().id() + ".rule")))
                            .evidence()
                            .proved())
                    .isNotEmpty();
        }
        String wider = released.get("minima.ll").instance().replace("i16", "i32");
        assertThat(system.topics
                        .answer(wider, Instances.choices("builtin", true))
                        .result()
                        .reused())
                .isTrue();
    }
}
