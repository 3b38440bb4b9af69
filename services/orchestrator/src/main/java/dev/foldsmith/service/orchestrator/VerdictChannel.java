package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.UnreadableEvent;
import dev.foldsmith.service.messaging.JobLog;
import dev.foldsmith.service.messaging.Parcel;
import dev.foldsmith.service.messaging.Publisher;
import dev.foldsmith.service.orchestrator.store.Database;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.workflow.Event;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordBatchMetadata;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Acknowledgment;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Reads the verdicts topic a batch at a time: one write for each job in the batch, and all jobs at once. */
@Singleton
public final class VerdictChannel {
    private final Driver driver;
    private final Publisher publisher;
    private final Background background;

    private record Arrival(ConsumerRecord<String, byte[]> record, Event event) {}

    VerdictChannel(Driver driver, Publisher publisher, Background background) {
        this.driver = driver;
        this.publisher = publisher;
        this.background = background;
    }

    @Incoming("verdicts")
    @Acknowledgment(Acknowledgment.Strategy.MANUAL)
    @SuppressWarnings("unchecked")
    public CompletionStage<Void> take(Message<List<byte[]>> batch) {
        ConsumerRecords<String, byte[]> records = batch.getMetadata(IncomingKafkaRecordBatchMetadata.class)
                .orElseThrow()
                .getRecords();
        Map<String, List<Arrival>> byJob = new HashMap<>();
        return background
                .start(() -> records.forEach(record -> read(record)
                        .ifPresent(event -> byJob.computeIfAbsent(
                                        StoredJob.Origin.idOf(event.ticket().job()), _ -> new ArrayList<>())
                                .add(new Arrival(record, event)))))
                .thenCompose(_ -> CompletableFuture.allOf(byJob.entrySet().stream()
                        .map(job -> background
                                .start(() -> JobLog.within(job.getKey(), () -> record(job.getKey(), job.getValue())))
                                .toCompletableFuture())
                        .toArray(CompletableFuture<?>[]::new)))
                .thenCompose(_ -> batch.ack());
    }

    private Optional<Event> read(ConsumerRecord<String, byte[]> record) {
        try {
            if (Parcel.read(record.value()).message() instanceof Event event) {
                return Optional.of(event);
            }
            publisher.setAside(record, "a request on the topic for verdicts");
        } catch (UnreadableEvent e) {
            publisher.setAside(record, e.reason());
        }
        return Optional.empty();
    }

    private void record(String job, List<Arrival> arrivals) {
        List<Event> events = arrivals.stream().map(Arrival::event).toList();
        try {
            Database.patiently("recording verdicts", () -> driver.record(job, events));
        } catch (RuntimeException e) {
            if (background.isStopping()) {
                throw e;
            }
            arrivals.forEach(arrival -> publisher.setAside(arrival.record(), e.toString()));
        }
    }
}
