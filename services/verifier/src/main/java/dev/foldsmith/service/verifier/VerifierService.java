package dev.foldsmith.service.verifier;

import dev.foldsmith.service.worker.Lane;
import dev.foldsmith.service.worker.Lanes;
import dev.foldsmith.service.worker.Solvers;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/**
 * Proves in two lanes. A proof that outlasts the short limit leaves the quick lane: it runs on in the slow lane where
 * that has room, and else moves to the slow topic.
 */
@Singleton
public final class VerifierService {
    private final Lane quick;
    private final Lane slow;

    VerifierService(Lanes lanes, Solvers solvers) {
        Lane slowLane = lanes.open((request, _) -> solvers.answer(request));
        slow = slowLane;
        quick = lanes.open((request, slot) -> solvers.answer(request, () -> slot.moveTo(slowLane)));
    }

    @Incoming("requests")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> take(Message<byte[]> request) {
        return quick.take(request);
    }

    @Incoming("slow-requests")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> takeSlow(Message<byte[]> request) {
        return slow.take(request);
    }
}
