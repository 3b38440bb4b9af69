package dev.foldsmith.system;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedDeployment.class)
class FaultsIT {
    @Test
    void nothingIsLostUnderFaults(Deployment system) throws IOException, InterruptedException {
        new FaultRun(system, 39, 7, Duration.ofSeconds(1)).run();
    }
}
