package dev.foldsmith.service.profitability;

import dev.foldsmith.service.worker.Intake;
import dev.foldsmith.service.worker.Intakes;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/**
 * Accepts a proved candidate that pays, and rejects any other. llc and llvm-mca are child processes with limits of their
 * own, so the rest runs here, where all threads share what was measured.
 */
@Singleton
public final class ProfitabilityService {
    private final Intake intake;

    ProfitabilityService(Intakes intakes) {
        intake = intakes.openInProcess();
    }

    @Incoming("requests")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> take(Message<byte[]> request) {
        return intake.take(request);
    }
}
