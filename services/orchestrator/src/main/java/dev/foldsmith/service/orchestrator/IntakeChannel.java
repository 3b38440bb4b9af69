package dev.foldsmith.service.orchestrator;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.UnreadableEvent;
import dev.foldsmith.service.messaging.Outages;
import dev.foldsmith.service.messaging.Publisher;
import dev.foldsmith.service.orchestrator.store.Database;
import dev.foldsmith.service.orchestrator.store.Jobs;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Reads the intake topic. It asks for the next record only while there is room, which pauses the consumer. */
@Singleton
public final class IntakeChannel {
    private static final Duration ROOM_POLL = Duration.ofMillis(50);

    private final Orders orders;
    private final Admission admission;
    private final Jobs jobs;
    private final Publisher publisher;
    private final Background background;
    private final int maxJobs;

    IntakeChannel(
            Orders orders,
            Admission admission,
            Jobs jobs,
            Publisher publisher,
            Background background,
            OrchestratorSettings settings) {
        this.orders = orders;
        this.admission = admission;
        this.jobs = jobs;
        this.publisher = publisher;
        this.background = background;
        this.maxJobs = settings.maxJobs();
    }

    @Incoming("intake")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    @SuppressWarnings("unchecked")
    public CompletionStage<Void> take(Message<byte[]> message) {
        ConsumerRecord<String, byte[]> record = message.getMetadata(IncomingKafkaRecordMetadata.class)
                .orElseThrow()
                .getRecord();
        return background.start(() -> {
            admit(record);
            var _ = message.ack();
            Database.patiently("counting jobs", () -> {
                while (jobs.inFlight() >= maxJobs) {
                    Outages.pause(ROOM_POLL);
                }
            });
        });
    }

    private void admit(ConsumerRecord<String, byte[]> record) {
        try {
            Order order = read(record);
            Database.patiently("admitting an instance", () -> admission.admit(order));
        } catch (RuntimeException | StackOverflowError e) {
            if (background.isStopping()) {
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
