package dev.foldsmith.service.messaging;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.contracts.Topic;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;

/** The broker's administration. The topics are created before any consumer starts. */
@Singleton
public final class Broker {
    private static final int TIMEOUT_MILLIS = 5000;

    private final Admin admin;
    private final TopicSettings topics;

    Broker(@Identifier("default-kafka-broker") Map<String, Object> connection, TopicSettings topics) {
        Map<String, Object> config = new HashMap<>(connection);
        config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        this.admin = Admin.create(config);
        this.topics = topics;
    }

    void createTopics(@Observes @Priority(1) StartupEvent start) {
        Outages.outlast("creating the topics", KafkaException.class::isInstance, () -> {
            Set<String> existing = answer(admin.listTopics().names());
            List<NewTopic> missing = Stream.of(Topic.values())
                    .filter(topic -> !existing.contains(topic.under(topics.prefix())))
                    .map(this::definition)
                    .toList();
            admin.createTopics(missing).values().values().forEach(Broker::awaitCreation);
        });
    }

    private static void awaitCreation(KafkaFuture<Void> creation) {
        try {
            answer(creation);
        } catch (TopicExistsException _) {
            // Another service was quicker.
        }
    }

    private NewTopic definition(Topic topic) {
        Map<String, String> config = new HashMap<>();
        config.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(Topic.MAX_RECORD_BYTES));
        if (topic == Topic.GENERALIZED_RULES) {
            config.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
        } else if (topic == Topic.INTAKE || topic == Topic.DEAD_LETTERS) {
            // Nothing else holds these records, so they wait longer than the broker's usual week.
            config.put(
                    TopicConfig.RETENTION_MS_CONFIG,
                    String.valueOf(Duration.ofDays(90).toMillis()));
        } else if (topic == Topic.WITHDRAWALS) {
            // A worker reads these from the start, and they only save it work.
            String hour = String.valueOf(Duration.ofHours(1).toMillis());
            config.putAll(Map.of(TopicConfig.RETENTION_MS_CONFIG, hour, TopicConfig.SEGMENT_MS_CONFIG, hour));
        }
        int partitions = topic == Topic.DEAD_LETTERS || topic == Topic.WITHDRAWALS ? 1 : topics.partitions();
        return new NewTopic(topic.under(topics.prefix()), Optional.of(partitions), topics.replicas()).configs(config);
    }

    /** How many brokers answer. */
    int nodes() {
        return answer(admin.describeCluster().nodes()).size();
    }

    /** For each partition, the offset that its next record will get. */
    public Map<TopicPartition, Long> ends(Topic topic) {
        String name = topic.under(topics.prefix());
        List<TopicPartition> partitions =
                requireNonNull(answer(admin.describeTopics(List.of(name)).allTopicNames())
                                .get(name))
                        .partitions()
                        .stream()
                        .map(each -> new TopicPartition(name, each.partition()))
                        .toList();
        return offsets(partitions, OffsetSpec.latest());
    }

    /** How many of the records before these offsets the topic's service has yet to finish. */
    public long unfinished(Topic topic, Map<TopicPartition, Long> ends) {
        Map<TopicPartition, Long> done = new HashMap<>(offsets(ends.keySet(), OffsetSpec.earliest()));
        answer(admin.listConsumerGroupOffsets(topic.group(topics.prefix())).partitionsToOffsetAndMetadata())
                .forEach((partition, committed) -> {
                    if (committed != null) {
                        done.merge(partition, committed.offset(), Math::max);
                    }
                });
        return ends.entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - done.getOrDefault(end.getKey(), 0L)))
                .sum();
    }

    private Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        return answer(admin.listOffsets(partitions.stream().collect(Collectors.toMap(each -> each, _ -> which)))
                        .all())
                .entrySet()
                .stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue().offset()));
    }

    private static <T> T answer(KafkaFuture<T> future) {
        try {
            return future.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e);
        }
    }

    @PreDestroy
    void close() {
        admin.close(Duration.ZERO);
    }
}
