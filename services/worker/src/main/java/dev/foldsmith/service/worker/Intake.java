package dev.foldsmith.service.worker;

import dev.foldsmith.service.messaging.Parcel;
import dev.foldsmith.workflow.Request;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Works on a bounded number of one topic's records at once, in a fair order. */
public final class Intake {
    private final Intakes intakes;
    private final FairQueue queue;
    private final Handler handler;

    /** Answers one request, on a thread of its own. */
    public interface Handler {
        Answer answer(Request request, Slot slot);
    }

    Intake(Intakes intakes, int slots, Handler handler) {
        this.intakes = intakes;
        this.queue = new FairQueue(slots, System::nanoTime);
        this.handler = handler;
    }

    /** Completes once the record is queued, so that the queue sees all that waits. The limit on jobs in flight bounds that. */
    @SuppressWarnings("unchecked")
    public CompletionStage<Void> take(Message<byte[]> message) {
        ConsumerRecord<String, byte[]> record = message.getMetadata(IncomingKafkaRecordMetadata.class)
                .orElseThrow()
                .getRecord();
        CompletableFuture<Void> queued = new CompletableFuture<>();
        intakes.run(() -> {
            intakes.read(record)
                    .ifPresentOrElse(
                            parcel -> queue.add(
                                    parcel.share(),
                                    parcel.message().ticket().item(),
                                    slot -> intakes.run(() -> work(message, record, parcel, slot))),
                            () -> {
                                var _ = message.ack();
                            });
            queued.complete(null);
        });
        return queued;
    }

    private void work(Message<byte[]> message, ConsumerRecord<String, byte[]> record, Parcel parcel, Slot slot) {
        try {
            if (intakes.work(record, parcel, request -> handler.answer(request, slot))) {
                var _ = message.ack();
            }
        } finally {
            slot.release();
        }
    }

    FairQueue queue() {
        return queue;
    }
}
