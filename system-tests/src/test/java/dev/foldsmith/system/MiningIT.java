package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.hasItem;

import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.Topic;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedDeployment.class)
class MiningIT {
    @Test
    void theServicesGiveTheLocalReportAndTheirRulesGetTheSites(Deployment system) throws IOException {
        new MiningRun(system, "mining").assertTheLocalReportAndItsSites();
        system.api().get("/api/jobs?submission=mining").then().body("items.status", hasItem("generalized"));
        assertThat(system.collection("jobs").distinct("share", Filters.regex("source", "^mined "), String.class))
                .isNotEmpty()
                .allMatch(share -> share.startsWith("LOW/"));
        assertThat(ClientsIT.call(system, "rules", "--by-sites").output())
                .containsSubsequence("days.ll:7", "either.ll:5");
        Contract.assertSchema(Topic.SEARCH_ANSWERS, system.topics.records(Topic.SEARCH_ANSWERS));
        ApiIT.assertProblem(
                system.api()
                        .body("{\"tree\": \"t\", \"count\": -1, \"places\": []}")
                        .post("/api/rules/any/sites"),
                400,
                "count");
    }
}
