package dev.foldsmith.system;

import java.time.Duration;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedDeployment.class)
class FaultsIT {
    @Test
    void nothingIsLostUnderFaults(Deployment system) throws IOException, InterruptedException {
        new FaultRun(system, 33, 7, Duration.ofSeconds(2)).run();
    }
}
