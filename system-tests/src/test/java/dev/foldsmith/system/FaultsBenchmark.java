package dev.foldsmith.system;

import dev.foldsmith.workflow.Options;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The long form of the fault test. All verifiers stay away for longer than a budget and a deadline together. */
class FaultsBenchmark {
    @Test
    void nothingIsLostUnderFaults() throws IOException, InterruptedException {
        Map<String, String> settings =
                Map.of("FOLDSMITH_ORCHESTRATOR_SWEEP_EVERY", "2s", "FOLDSMITH_WORKER_DEADLINE", "10s");
        Duration outage = Duration.ofMillis(Options.DEFAULT.budgetMillis()).plusSeconds(15);
        try (Deployment system = new Deployment("faults", settings)) {
            new FaultRun(system, Integer.getInteger("count", 500), Long.getLong("seed", 1), outage).run();
        }
    }
}
