package dev.foldsmith.service.proposer;

import dev.foldsmith.llm.ModelProposer;
import dev.foldsmith.service.worker.Intake;
import dev.foldsmith.service.worker.Intakes;
import dev.foldsmith.service.worker.Searches;
import dev.foldsmith.service.worker.Solvers;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Answers a request for candidates with drafts for the syntax checkers, and a miner's graphs with targets. */
@Singleton
public final class ProposerService {
    private final Intake intake;
    private final Searches searches;

    ProposerService(Intakes intakes, Solvers solvers, ModelCalls model, Searches searches) {
        this.searches = searches;

        intake = intakes.open((request, slot) -> {
            if (!ModelProposer.asksModel(request.brief())) {
                return solvers.answer(request, slot);
            }
            // Waiting for a model takes no processor, so the slot is left to a search.
            slot.release();
            return model.answer(request);
        });
    }

    @Incoming("requests")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> take(Message<byte[]> request) {
        return intake.take(request);
    }

    @Incoming("searches")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> takeSearches(Message<byte[]> request) {
        return searches.take(request, intake);
    }
}
