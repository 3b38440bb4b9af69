package dev.foldsmith.service.messaging;

import dev.foldsmith.contracts.DeadLetter;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.Metadata;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.jboss.logging.Logger;

/** Sends records, and returns only once all in-sync replicas have them. */
@Singleton
public final class Publisher {
    private static final Logger LOG = Logger.getLogger(Publisher.class);

    private final Emitter<String> emitter;
    private final TopicSettings topics;
    private final io.micrometer.core.instrument.Counter deadLetters;

    Publisher(
            @Channel("events") @OnOverflow(OnOverflow.Strategy.UNBOUNDED_BUFFER) Emitter<String> emitter,
            TopicSettings topics,
            MeterRegistry meters) {
        this.emitter = emitter;
        this.topics = topics;
        this.deadLetters = meters.counter("foldsmith.dead.letters");
    }

    /** Waits through any outage. Throws where a record is too large. */
    public void publish(List<Outgoing> records) {
        Outages.outlast(
                "publishing",
                e -> e instanceof CompletionException && !(e.getCause() instanceof RecordTooLargeException),
                () -> await(CompletableFuture.allOf(
                        records.stream().map(this::send).toArray(CompletableFuture<?>[]::new))));
    }

    /** Puts a record on the dead-letter topic. */
    public void setAside(ConsumerRecord<String, byte[]> record, String reason) {
        String position = record.topic() + "-" + record.partition() + "-" + record.offset();
        LOG.warnf("%s is a dead letter: %s", position, reason);
        byte[] value = record.value();
        DeadLetter letter = new DeadLetter(
                Events.VERSION,
                reason,
                record.topic(),
                record.partition(),
                record.offset(),
                record.serializedKeySize() > Submission.MAX_BYTES / 4 ? null : record.key(),
                value == null || value.length > DeadLetter.MAX_VALUE_BYTES
                        ? null
                        : Base64.getEncoder().encodeToString(value));
        publish(List.of(new Outgoing(Topic.DEAD_LETTERS, position, Events.write(letter))));
        deadLetters.increment();
    }

    private CompletableFuture<Boolean> send(Outgoing record) {
        CompletableFuture<Boolean> written = new CompletableFuture<>();
        Metadata address = Metadata.of(OutgoingKafkaRecordMetadata.<String>builder()
                .withTopic(record.topic().under(topics.prefix()))
                .withKey(record.key())
                .build());
        try {
            emitter.send(Message.of(record.json(), address)
                    .withAck(() -> CompletableFuture.runAsync(() -> written.complete(true), Runnable::run))
                    .withNack(cause ->
                            CompletableFuture.runAsync(() -> written.completeExceptionally(cause), Runnable::run)));
        } catch (IllegalStateException notConnected) {
            written.completeExceptionally(notConnected);
        }
        return written;
    }

    private static void await(CompletableFuture<?> written) {
        try {
            written.get();
        } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
        } catch (InterruptedException _) {
            throw new CancellationException("the service stops");
        }
    }
}
