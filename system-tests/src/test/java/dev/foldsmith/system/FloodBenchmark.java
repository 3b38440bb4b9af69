package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Quick jobs of others behind a flood of hard pairs, on a stack with the default settings, and then its cancellation. */
class FloodBenchmark {
    private static final int QUICK_JOBS = 5;
    /** The flood is met at its start, and then with its proofs in both of the verifier's lanes. */
    private static final Duration BETWEEN = Duration.ofSeconds(4);

    @Test
    void quickJobsOvertake() throws IOException, InterruptedException {
        try (Deployment system = new Deployment("flood", Map.of())) {
            Instances.mixed(16, 3).forEach(instance -> system.topics.answer(instance, Instances.FRESH));
            System.out.printf("idle: a quick job takes %.1f s%n", quick(system, 0));
            Flood flood = Flood.inOneRecord(system, "flood", Integer.getInteger("count", 1000), "builtin");
            for (int n = 1; n <= QUICK_JOBS; n++) {
                System.out.printf("behind %d hard pairs: a quick job takes %.1f s%n", flood.pairs(), quick(system, n));
                Thread.sleep(BETWEEN);
            }
            flood.awaitAdmission();
            RequestSpecification api = system.api();
            CompletableFuture<Double> answered = CompletableFuture.supplyAsync(() -> Meter.seconds(
                    () -> api.post("/api/submissions/flood/cancellation").then().statusCode(200)));
            System.out.printf(
                    "cancelled: every worker is free after %.1f s, and the call is answered after %.1f s%n",
                    Meter.seconds(flood::awaitFreeWorkers), answered.join());
            flood.assertOneOutcomeEach();
        }
    }

    private static double quick(Deployment system, int n) {
        return Meter.seconds(() -> assertThat(system.topics
                        .answer(Instances.adds(100 + n, 9000), Instances.FRESH)
                        .result()
                        .status())
                .isEqualTo("generalized"));
    }
}
