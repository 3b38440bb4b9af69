package dev.foldsmith.service.instantiator;

import dev.foldsmith.service.worker.Lane;
import dev.foldsmith.service.worker.Lanes;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Splits a rule's widths into chunks, which any verifier may take. */
@Singleton
public final class InstantiatorService {
    private final Lane lane;

    InstantiatorService(Lanes lanes) {
        lane = lanes.openInProcess();
    }

    @Incoming("requests")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> take(Message<byte[]> request) {
        return lane.take(request);
    }
}
