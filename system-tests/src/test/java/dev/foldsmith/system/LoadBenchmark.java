package dev.foldsmith.system;

import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.control.Service;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Thousands of instances at once: the time and the resident memory as each fifth of them ends. */
class LoadBenchmark {
    @Test
    void timeAndMemory() throws IOException {
        int count = Integer.getInteger("count", 5000);
        Submission.Choices choices = Instances.choices("builtin", Boolean.getBoolean("reuse"));
        List<String> instances = Instances.mixed(count, 2);
        List<String> ids = IntStream.range(0, count).mapToObj(n -> "load-" + n).toList();
        try (Deployment system = new Deployment("load", Map.of())) {
            system.stop("orchestrator");
            IntStream.range(0, count).forEach(n -> system.topics.submit(ids.get(n), instances.get(n), choices));
            system.repair();
            for (int fifth = 1; fifth <= 5; fifth++) {
                long goal = (long) count * fifth / 5;
                double seconds = Meter.seconds(() -> Deployment.eventually()
                        .pollInterval(Duration.ofMillis(500))
                        .until(() -> system.collection("outcomes").estimatedDocumentCount()
                                        - system.collection("outcomes")
                                                .countDocuments(
                                                        Filters.and(Filters.gt("job", ""), Filters.eq("unsent", true)))
                                >= goal));
                Map<String, Long> megabytes = new LinkedHashMap<>();
                for (Service service : Service.values()) {
                    megabytes.put(service.label(), new Meter(system).residentMegabytes(service.label()));
                }
                System.out.printf("up to %d: %.1f s, resident MB with solvers %s%n", goal, seconds, megabytes);
            }
            system.awaitIdle();
            Contract.assertDelivered(system, ids);
        }
    }
}
