package dev.foldsmith.service.instantiator;

import dev.foldsmith.service.worker.Intake;
import dev.foldsmith.service.worker.Intakes;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Splits a rule's widths into chunks, which any verifier may take. */
@Singleton
public final class InstantiatorService {
    private final Intake intake;

    InstantiatorService(Intakes intakes) {
        intake = intakes.openInProcess();
    }

    @Incoming("requests")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> take(Message<byte[]> request) {
        return intake.take(request);
    }
}
