package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Topic;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Hard pairs from one sender, which keep every worker that they can get busy until they are cancelled. */
record Flood(Deployment system, String id, int pairs) {
    static Flood inOneRecord(Deployment system, String id, int pairs, String verifier) {
        system.topics.submit(
                id,
                Instances.report(
                        IntStream.range(0, pairs).mapToObj(Instances::hard).toList()),
                Instances.choices(verifier, false));
        return new Flood(system, id, pairs);
    }

    void awaitAdmission() {
        Deployment.eventually()
                .until(() -> system.collection("outcomes").countDocuments(Filters.eq("id", id)) == pairs
                        && running(system) > 0);
    }

    /** The requests that verifiers and proposers are working on. */
    static int running(Deployment system) throws IOException {
        int running = 0;
        for (String service : List.of("verifier", "proposer")) {
            String metrics =
                    system.api(service).accept("text/plain").get("/q/metrics").asString();
            running += Integer.parseInt(metrics.replaceFirst("(?s).*\\nfoldsmith_requests_running (\\d+).*", "$1"));
        }
        return running;
    }

    void awaitFreeWorkers() {
        Deployment.eventually().until(() -> running(system) == 0);
    }

    /** A solver may have given up on some before. */
    void assertOneOutcomeEach() {
        system.awaitIdle();
        assertThat(system.topics.events(Topic.OUTCOMES, OutcomeEvent.class).stream()
                        .filter(outcome -> outcome.id().equals(id))
                        .distinct())
                .hasSize(pairs)
                .extracting(outcome -> outcome.result().status())
                .contains("cancelled")
                .isSubsetOf("cancelled", "unknown");
    }
}
