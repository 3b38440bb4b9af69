package dev.foldsmith.service.worker;

import dev.foldsmith.service.messaging.Parcel;
import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.workflow.Request;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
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

    /** A record's work, whose end lets the record be acknowledged. */
    record Task(Share share, int item, Consumer<Slot> work, Consumer<Runnable> admission) {
        Task(Share share, int item, Consumer<Slot> work) {
            this(share, item, work, Runnable::run);
        }
    }

    /** Completes once the record is queued, so that the queue sees all that waits. The limit on jobs in flight bounds that. */
    public CompletionStage<Void> take(Message<byte[]> message) {
        return takeThrough((_, enqueue) -> enqueue.run(), message);
    }

    /** The same, where a gate says when each request joins the queue. One that it still holds at a stop stays unacknowledged. */
    public CompletionStage<Void> takeThrough(BiConsumer<Parcel, Runnable> gate, Message<byte[]> message) {
        return take(
                message,
                record -> intakes.read(record)
                        .map(parcel -> new Task(
                                parcel.share(),
                                parcel.message().ticket().item(),
                                slot -> intakes.work(record, parcel, request -> handler.answer(request, slot)),
                                enqueue -> gate.accept(parcel, enqueue))));
    }

    /** The same for a record of another kind. Where the reader gives no task, it has set the record aside. */
    @SuppressWarnings("unchecked")
    CompletionStage<Void> take(
            Message<byte[]> message, Function<ConsumerRecord<String, byte[]>, Optional<Task>> reader) {
        ConsumerRecord<String, byte[]> record = message.getMetadata(IncomingKafkaRecordMetadata.class)
                .orElseThrow()
                .getRecord();
        CompletableFuture<Void> queued = new CompletableFuture<>();
        intakes.run(() -> {
            reader.apply(record)
                    .ifPresentOrElse(
                            task -> task.admission()
                                    .accept(() -> queue.add(
                                            task.share(),
                                            task.item(),
                                            slot -> intakes.run(() -> work(message, record, task, slot)))),
                            () -> {
                                var _ = message.ack();
                            });
            queued.complete(null);
        });
        return queued;
    }

    private void work(Message<byte[]> message, ConsumerRecord<String, byte[]> record, Task task, Slot slot) {
        try {
            if (intakes.mayStart(record)) {
                task.work().accept(slot);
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
