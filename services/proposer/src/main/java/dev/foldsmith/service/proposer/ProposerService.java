package dev.foldsmith.service.proposer;

import dev.foldsmith.service.worker.Lane;
import dev.foldsmith.service.worker.Lanes;
import dev.foldsmith.service.worker.Solvers;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Answers a request for candidates with drafts for the syntax checkers. */
@Singleton
public final class ProposerService {
    private final Lane lane;

    ProposerService(Lanes lanes, Solvers solvers) {
        lane = lanes.open((request, _) -> solvers.answer(request));
    }

    @Incoming("requests")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> take(Message<byte[]> request) {
        return lane.take(request);
    }
}
