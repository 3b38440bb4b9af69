package dev.foldsmith.service.verifier;

import dev.foldsmith.service.worker.Intake;
import dev.foldsmith.service.worker.Intakes;
import dev.foldsmith.service.worker.Solvers;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/**
 * Proves in two intakes. A proof that outlasts the short limit, and is in the way of another share, leaves the quick one: it runs on in the slow one where
 * that has room, and else moves to the slow topic.
 */
@Singleton
public final class VerifierService {
    private final Intake quick;
    private final Intake slow;

    VerifierService(Intakes intakes, Solvers solvers) {
        Intake slowIntake = intakes.open(solvers::answer);
        slow = slowIntake;
        quick = intakes.open((request, slot) -> solvers.answer(request, slot, () -> slot.moveTo(slowIntake)));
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
