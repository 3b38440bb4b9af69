package dev.foldsmith.service.worker;

import dev.foldsmith.workflow.Request;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Works on a bounded number of one topic's records at once. */
public final class Intake {
    private final Intakes intakes;
    private final Semaphore slots;
    private final Handler handler;

    /** Answers one request, on a thread of its own. */
    public interface Handler {
        Answer answer(Request request, Slot slot);
    }

    Intake(Intakes intakes, int slots, Handler handler) {
        this.intakes = intakes;
        this.slots = new Semaphore(slots);
        this.handler = handler;
    }

    /** Completes once work on the record has begun, which is when the channel may bring the next. */
    @SuppressWarnings("unchecked")
    public CompletionStage<Void> take(Message<byte[]> message) {
        ConsumerRecord<String, byte[]> record = message.getMetadata(IncomingKafkaRecordMetadata.class)
                .orElseThrow()
                .getRecord();
        CompletableFuture<Void> begun = new CompletableFuture<>();
        intakes.run(() -> {
            slots.acquireUninterruptibly();
            Slot slot = new Slot(slots);
            try {
                if (!intakes.isStopping()) {
                    begun.complete(null);
                    intakes.work(record, request -> handler.answer(request, slot));
                    var _ = message.ack();
                }
            } catch (CancellationException _) {
                // The record stays unacknowledged, so the partition's next owner gets it.
            } finally {
                slot.release();
            }
        });
        return begun;
    }

    Semaphore slots() {
        return slots;
    }
}
