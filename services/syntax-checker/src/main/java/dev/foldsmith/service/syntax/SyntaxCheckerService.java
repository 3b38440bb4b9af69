package dev.foldsmith.service.syntax;

import dev.foldsmith.service.worker.Intake;
import dev.foldsmith.service.worker.Intakes;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Passes a well-formed draft on to the verifiers, and rejects any other. */
@Singleton
public final class SyntaxCheckerService {
    private final Intake intake;

    SyntaxCheckerService(Intakes intakes) {
        intake = intakes.openInProcess();
    }

    @Incoming("requests")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> take(Message<byte[]> request) {
        return intake.take(request);
    }
}
