package dev.foldsmith.service.worker;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.contracts.UnreadableEvent;
import dev.foldsmith.contracts.Withdrawal;
import dev.foldsmith.service.messaging.Outages;
import dev.foldsmith.service.messaging.Parcel;
import dev.foldsmith.service.messaging.TopicSettings;
import dev.foldsmith.workflow.Ticket;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Knows which requests need no answer any more, and interrupts those of a cancelled job. Missing one costs only time. */
@Singleton
final class Withdrawals {
    private static final Logger LOG = Logger.getLogger(Withdrawals.class);
    /** A request of a cancelled job may still end by itself within this time, and so need not be given up. */
    private static final Duration GRACE = Duration.ofSeconds(1);
    /** Far more runs than can be in flight. */
    private static final int REMEMBERED = 20_000;

    private static final int ALL_ROUNDS = Integer.MAX_VALUE;

    private final SequencedMap<String, Integer> lastRounds = new LinkedHashMap<>();
    private final Map<Thread, String> working = new HashMap<>();
    private final Thread reader;

    Withdrawals(@Identifier("default-kafka-broker") Map<String, Object> connection, TopicSettings topics) {
        TopicPartition partition = new TopicPartition(Topic.WITHDRAWALS.under(topics.prefix()), 0);
        reader = Thread.ofPlatform().daemon().name("withdrawals").unstarted(() -> {
            try {
                Outages.outlast(
                        "reading withdrawals",
                        e -> !(e instanceof org.apache.kafka.common.errors.InterruptException),
                        () -> follow(connection, partition));
            } catch (CancellationException | KafkaException _) {
                LOG.debug("the service stops");
            }
        });
    }

    void start(@Observes @Priority(2) StartupEvent start) {
        reader.start();
    }

    private void follow(Map<String, Object> connection, TopicPartition partition) {
        Map<String, Object> settings = new HashMap<>(connection);
        settings.remove("group.id");
        settings.putAll(
                Map.of("auto.offset.reset", "earliest", "allow.auto.create.topics", false, "fetch.max.wait.ms", 5000));
        try (KafkaConsumer<String, byte[]> consumer =
                new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(partition));
            while (true) {
                consumer.poll(Duration.ofMinutes(1)).forEach(record -> note(record.value()));
            }
        }
    }

    private synchronized void note(byte @Nullable [] value) {
        try {
            Withdrawal withdrawal = Events.read(value, Withdrawal.class);
            lastRounds.merge(withdrawal.run(), requireNonNullElse(withdrawal.round(), ALL_ROUNDS), Math::max);
            if (lastRounds.size() > REMEMBERED) {
                lastRounds.pollFirstEntry();
            }
            if (withdrawal.round() == null && working.containsValue(withdrawal.run())) {
                CompletableFuture.delayedExecutor(GRACE.toMillis(), TimeUnit.MILLISECONDS)
                        .execute(() -> interrupt(withdrawal.run()));
            }
        } catch (UnreadableEvent e) {
            LOG.warnf("a withdrawal is passed over: %s", e.reason());
        }
    }

    private synchronized void interrupt(String run) {
        working.forEach((thread, own) -> {
            if (own.equals(run)) {
                thread.interrupt();
            }
        });
    }

    /** A round that the sweep asks for again is wanted, whatever was said of it: the database may have been restored. */
    private synchronized boolean covers(Parcel parcel) {
        Ticket ticket = parcel.message().ticket();
        int last = lastRounds.getOrDefault(ticket.job(), -1);
        return last == ALL_ROUNDS || (ticket.round() <= last && parcel.attempt() == 0);
    }

    /** Does a request's work, as far as it is still wanted. */
    void whileWanted(Parcel parcel, Runnable work) {
        synchronized (this) {
            working.put(Thread.currentThread(), parcel.message().ticket().job());
        }
        try {
            if (!covers(parcel)) {
                work.run();
            }
        } catch (CancellationException interrupted) {
            if (!covers(parcel)) {
                throw interrupted;
            }
        } finally {
            synchronized (this) {
                working.remove(Thread.currentThread());
            }
        }
    }
}
