package dev.foldsmith.service.orchestrator;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.UnreadableEvent;
import dev.foldsmith.service.messaging.Publisher;
import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.service.orchestrator.store.Database;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Reads the intake topic, several records at once, so that a long one holds up no other. Jobs wait in the database. */
@Singleton
public final class IntakeChannel {
    private final Orders orders;
    private final Admission admission;
    private final Publisher publisher;
    private final Background background;
    private final Shares shares = new Shares();
    private final Semaphore admitting = new Semaphore(Background.WRITERS);

    IntakeChannel(Orders orders, Admission admission, Publisher publisher, Background background) {
        this.orders = orders;
        this.admission = admission;
        this.publisher = publisher;
        this.background = background;
    }

    /** Completes once the record's admission has begun, which is when the channel may bring the next. */
    @Incoming("intake")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    @SuppressWarnings("unchecked")
    public CompletionStage<Void> take(Message<byte[]> message) {
        ConsumerRecord<String, byte[]> record = message.getMetadata(IncomingKafkaRecordMetadata.class)
                .orElseThrow()
                .getRecord();
        CompletableFuture<Void> begun = new CompletableFuture<>();
        background.start(() -> {
            admitting.acquireUninterruptibly();
            try {
                begun.complete(null);
                admit(record);
                var _ = message.ack();
            } finally {
                admitting.release();
            }
        });
        return begun;
    }

    private void admit(ConsumerRecord<String, byte[]> record) {
        try {
            Order order = read(record);
            Share share = shares.of(order, Instant.ofEpochMilli(record.timestamp()));
            Database.patiently("admitting an instance", () -> admission.admit(order, share));
        } catch (RuntimeException | Error e) {
            if (background.isStopping() || e instanceof CancellationException) {
                throw e;
            }
            publisher.setAside(record, e.toString());
        }
    }

    /** What a later release could read is also kept as a dead letter, to be replayed after an upgrade. */
    private Order read(ConsumerRecord<String, byte[]> record) {
        String id = requireNonNullElse(record.key(), record.topic() + "-" + record.partition() + "-" + record.offset());
        try {
            return orders.read(record.value(), id);
        } catch (UnreadableEvent e) {
            if (e.isLater()) {
                publisher.setAside(record, e.reason());
            }
            return orders.refused(record.value(), id, e);
        }
    }
}
