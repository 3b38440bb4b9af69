package dev.foldsmith.service.messaging;

import static java.util.Objects.requireNonNull;

import io.smallrye.common.annotation.Identifier;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.kafka.IncomingKafkaRecord;
import io.smallrye.reactive.messaging.kafka.KafkaConnectorIncomingConfiguration;
import io.smallrye.reactive.messaging.kafka.KafkaConsumer;
import io.smallrye.reactive.messaging.kafka.commit.KafkaCommitHandler;
import io.vertx.mutiny.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;

/**
 * Commits each partition up to its first unacknowledged record, however long that takes. SmallRye's throttled strategy
 * forgets a commit that fails, which would leave finished work looking queued to the sweep and to an autoscaler. This one
 * repeats it.
 */
public final class Commits implements KafkaCommitHandler {
    private static final Logger LOG = Logger.getLogger(Commits.class);
    /** Each commit is a write on the broker. A longer pause would repeat more finished work after a crash. */
    private static final long EVERY_MILLIS = 1000;

    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final Map<TopicPartition, Acknowledgements> partitions = new ConcurrentHashMap<>();
    private final Vertx vertx;
    private final KafkaConsumer<?, ?> consumer;
    private volatile boolean terminated;

    /** Names the strategy for the channels' settings. */
    @Singleton
    @Identifier("persistent")
    public static final class Strategy implements KafkaCommitHandler.Factory {
        private final List<Commits> channels = new CopyOnWriteArrayList<>();

        /** False once the record's partition has passed to another replica, which gets the record anew. */
        public boolean owns(ConsumerRecord<?, ?> record) {
            TopicPartition partition = new TopicPartition(record.topic(), record.partition());
            return channels.stream().anyMatch(commits -> commits.partitions.containsKey(partition));
        }

        @Override
        public KafkaCommitHandler create(
                KafkaConnectorIncomingConfiguration config,
                Vertx vertx,
                KafkaConsumer<?, ?> consumer,
                BiConsumer<Throwable, Boolean> failures) {
            Commits commits = new Commits(vertx, consumer);
            channels.add(commits);
            commits.schedule();
            return commits;
        }
    }

    private Commits(Vertx vertx, KafkaConsumer<?, ?> consumer) {
        this.vertx = vertx;
        this.consumer = consumer;
    }

    @Override
    public void partitionsAssigned(Collection<TopicPartition> assigned) {
        assigned.forEach(partition -> partitions.putIfAbsent(partition, new Acknowledgements()));
    }

    /** Kafka calls this on the polling thread, also when the consumer closes. */
    @Override
    public void partitionsRevoked(Collection<TopicPartition> revoked) {
        commit(consumer.unwrap());
        revoked.forEach(partitions::remove);
    }

    @Override
    public <K, V> Uni<IncomingKafkaRecord<K, V>> received(IncomingKafkaRecord<K, V> record) {
        of(record).ifPresent(partition -> partition.receive(record.getOffset()));
        return Uni.createFrom().item(record);
    }

    @Override
    public <K, V> Uni<Void> handle(IncomingKafkaRecord<K, V> record) {
        of(record).ifPresent(partition -> partition.acknowledge(record.getOffset()));
        return Uni.createFrom().voidItem();
    }

    @Override
    public void terminate(boolean graceful) {
        terminated = true;
    }

    private Optional<Acknowledgements> of(IncomingKafkaRecord<?, ?> record) {
        return Optional.ofNullable(partitions.get(new TopicPartition(record.getTopic(), record.getPartition())));
    }

    private void schedule() {
        if (!terminated) {
            vertx.setTimer(EVERY_MILLIS, _ -> tick());
        }
    }

    private void tick() {
        if (terminated || due().isEmpty()) {
            schedule();
        } else {
            consumer.runOnPollingThread(client -> {
                        commit(client);
                    })
                    .subscribe()
                    .with(_ -> schedule(), _ -> schedule());
        }
    }

    private Map<TopicPartition, OffsetAndMetadata> due() {
        Map<TopicPartition, OffsetAndMetadata> due = new HashMap<>();
        partitions.forEach(
                (partition, seen) -> seen.due().ifPresent(offset -> due.put(partition, new OffsetAndMetadata(offset))));
        return due;
    }

    private void commit(Consumer<?, ?> client) {
        Map<TopicPartition, OffsetAndMetadata> due = due();
        if (due.isEmpty()) {
            return;
        }
        try {
            client.commitSync(due, TIMEOUT);
            due.forEach((partition, done) ->
                    requireNonNull(partitions.get(partition)).committed(done.offset()));
        } catch (KafkaException e) {
            LOG.debugf("a commit failed, and will be tried again: %s", e.toString());
        }
    }
}
