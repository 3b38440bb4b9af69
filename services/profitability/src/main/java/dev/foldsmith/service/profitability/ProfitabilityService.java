package dev.foldsmith.service.profitability;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.service.messaging.Parcel;
import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.service.worker.Answer;
import dev.foldsmith.service.worker.Carpool;
import dev.foldsmith.service.worker.Intake;
import dev.foldsmith.service.worker.Intakes;
import dev.foldsmith.service.worker.TimedWorkers;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Request;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/**
 * Accepts a proved candidate that pays, and rejects any other. llc and llvm-mca are child processes with limits of their
 * own, so the rest runs here, where all threads share what was measured.
 */
@Singleton
public final class ProfitabilityService {
    /** How long a large batch's candidates wait for each other. llc takes longer to start than to compile a dozen functions. */
    private static final long GATHERING_MILLIS = 1000;

    private final Intake intake;
    private final Carpool<Group, Request.Price> carpool;

    private record Group(Share share, CostOptions cost) {}

    ProfitabilityService(Intakes intakes) {
        Toolchain tools = Toolchain.discover();
        TimedWorkers workers = new TimedWorkers(tools);
        Profitability machines = new Profitability(tools);
        // One thread, so that pricing ahead adds one llc to those of the slots.
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().daemon().name("carpool").factory());
        carpool = new Carpool<>(
                (group, requests) -> workers.priceAhead(group.share(), requests),
                release -> {
                    var _ = timer.schedule(release, GATHERING_MILLIS, TimeUnit.MILLISECONDS);
                },
                System::nanoTime);
        intake = intakes.open(
                (request, slot) -> refusal(machines, request).orElseGet(() -> workers.answer(request, slot)));
    }

    /** An orchestrator without LLVM cannot tell whether a processor exists, so the instance is refused here. */
    private static Optional<Answer> refusal(Profitability machines, Request request) {
        return Optional.of(request.brief())
                .filter(brief -> brief.stage().checksInstance())
                .flatMap(brief -> machines.problem(brief.options().cost()))
                .map(problem -> new Answer.Done(List.of(
                        new Event.Rejected(request, request.millis(), Event.Rejected.Cause.MALFORMED, problem))));
    }

    @Incoming("requests")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    public CompletionStage<Void> take(Message<byte[]> request) {
        return intake.takeThrough(this::admit, request);
    }

    private void admit(Parcel parcel, Runnable enqueue) {
        if (parcel.message() instanceof Request.Price price) {
            carpool.admit(
                    new Group(parcel.share(), price.brief().options().cost()),
                    price.ticket().job(),
                    price,
                    enqueue);
        } else {
            enqueue.run();
        }
    }
}
