package dev.foldsmith.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.Topic;
import io.restassured.response.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Several senders at once: their shares, the queue, the list of jobs, and cancelling. The limit is 8 jobs in flight. */
@ExtendWith(SharedDeployment.class)
class SharingIT {
    private static List<String> names(Deployment system, String query) throws IOException {
        return system.api().get("/api/jobs?limit=500&" + query).path("items.name");
    }

    @Test
    void aQuickJobOvertakesAFloodWhichIsThenCancelled(Deployment system) throws IOException {
        ScriptedAlive.HANGS.choose();
        Flood flood = Flood.inOneRecord(system, "flood", 130, "alive2");
        flood.awaitAdmission();
        assertThat(system.topics
                        .answer(Instances.adds(31, 2000), Instances.FRESH)
                        .result()
                        .status())
                .isEqualTo("generalized");
        assertThat(names(system, "submission=flood&status=running")).hasSize(6);
        assertThat(names(system, "submission=flood&status=queued")).hasSize(124);
        assertThat(ClientsIT.call(system, "cancel", "flood").output()).contains("cancelled 130 pairs");
        flood.awaitFreeWorkers();
        flood.assertOneOutcomeEach();
        Contract.assertSchema(Topic.WITHDRAWALS, system.topics.records(Topic.WITHDRAWALS));

        List<String> paged = new ArrayList<>();
        for (String after = ""; after != null; ) {
            Response page =
                    system.api().queryParam("after", after).get("/api/jobs?submission=flood&status=cancelled&limit=50");
            paged.addAll(page.path("items.name"));
            after = page.path("next");
        }
        assertThat(paged)
                .isEqualTo(IntStream.range(0, 130)
                        .mapToObj(n -> "flood.ll [_" + n + "]")
                        .toList());
        Flood.inOneRecord(system, "flood", 130, "alive2").assertOneOutcomeEach();
    }

    @Test
    void placesGoByPriorityAndACancellationSparesOtherSubmitters(Deployment system) throws IOException {
        system.stop("syntax-checker");
        system.topics.submitInBatch(
                "blocking",
                "normal",
                "blocking",
                Instances.report(IntStream.range(0, 6)
                        .mapToObj(n -> Instances.wrong(200 + n, 3000))
                        .toList()),
                Instances.FRESH);
        Deployment.eventually()
                .until(() -> names(system, "submission=blocking&status=running").size() == 6);
        for (int n = 0; n < 6; n++) {
            system.topics.submitInBatch("nightly", "low", "low/" + n, Instances.wrong(210 + n, 3000), Instances.FRESH);
            system.topics.submitInBatch("urgent", "high", "high " + n, Instances.wrong(220 + n, 3000), Instances.FRESH);
        }
        Deployment.eventually().until(() -> system.collection("jobs").countDocuments(Filters.gt("queue", "")) == 10);
        assertThat(names(system, "status=running"))
                .as("each share has one of the last places")
                .hasSize(8);
        system.api().post("/api/submissions/blocking/cancellation").then().body("pairs", equalTo(6));
        Deployment.eventually()
                .until(() -> names(system, "submission=urgent&status=running").size() >= 4);
        assertThat(names(system, "submission=nightly&status=running")).hasSizeBetween(1, 2);

        system.topics.submit("joined", Instances.wrong(215, 3000), Instances.FRESH);
        Deployment.eventually().until(() -> names(system, "q=JOINED").size() == 1);
        assertThat(ClientsIT.call(system, "cancel", "nightly").output()).contains("cancelled 6 pairs");
        String job =
                system.api().queryParam("submission", "high 0").get("/api/jobs").path("items[0].job");
        assertThat(ClientsIT.call(system, "cancel", job).output()).contains("cancelled 1 pair");
        system.repair();
        assertThat(system.topics.outcome("joined").result().status()).isEqualTo("invalid");
        assertThat(system.topics.outcome("high 0").result().status()).isEqualTo("cancelled");
        assertThat(system.topics
                        .answer(Instances.wrong(220, 3000), Instances.FRESH)
                        .result()
                        .status())
                .as("sent again")
                .isEqualTo("invalid");
        system.awaitIdle();
        Contract.assertOneOutcomeEach(system, List.of("joined", "low/5", "high 0", "high 1"));
        assertThat(ClientsIT.call(system, "outcome", "low/5").output()).contains("low/5.ll: cancelled");
        assertThat(ClientsIT.call(system, "jobs", "--submission", "urgent", "--status", "invalid")
                        .output()
                        .lines())
                .hasSize(5);
        system.api().post("/api/jobs/{id}/cancellation", job).then().body("pairs", equalTo(0));
        ApiIT.assertProblem(system.api().get("/api/submissions/none"), 404, "no such submission");
        ApiIT.assertProblem(system.api().get("/api/jobs?status=asleep"), 400, "queued");
        ApiIT.assertProblem(system.api().get("/api/jobs?after=x"), 400, "after");
    }

    @Test
    void singleRecordsInABurstAreOneShare(Deployment system) throws IOException {
        system.stop("syntax-checker");
        List<String> ids = IntStream.range(0, 12).mapToObj(n -> "burst-" + n).toList();
        long now = System.currentTimeMillis();
        ids.forEach(id -> system.topics.publish(new ProducerRecord<>(
                Topic.INTAKE.under(Deployment.PREFIX),
                null,
                now,
                id,
                Instances.wrong(80 + ids.indexOf(id), 3000).getBytes(UTF_8))));

        Deployment.eventually()
                .until(() -> system.topics.unfinished(Topic.INTAKE) == 0
                        && names(system, "q=burst&status=running").size() == 6);
        assertThat(names(system, "q=burst&status=queued")).hasSize(6);
        system.repair();
        assertThat(ids)
                .allMatch(id -> system.topics.outcome(id).result().status().equals("invalid"));
    }
}
