package dev.foldsmith.system;

import static org.hamcrest.Matchers.containsString;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedDeployment.class)
class ExportIT {
    @Test
    void severalRulesMakeOnePlugin(Deployment system) throws IOException {
        String adds = ApiIT.finish(system, Instances.adds(17, 900)).getString("result.rule.id");
        String xors = ApiIT.finish(system, Instances.xors(17, 900)).getString("result.rule.id");

        system.api()
                .queryParam("rule", adds, xors)
                .get("/api/exports/plugin")
                .then()
                .statusCode(200)
                .contentType("text/plain")
                .body(containsString("Add("), containsString("Xor("));
        ApiIT.assertProblem(system.api().queryParam("rule", adds).get("/api/exports/rust"), 404, "alive2, cpp");
        ApiIT.assertProblem(system.api().get("/api/exports/cpp?rule=none"), 404, "no such rule");
        ApiIT.assertProblem(system.api().get("/api/exports/cpp"), 400, "rule=ID");
    }
}
