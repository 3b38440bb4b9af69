package dev.foldsmith.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Plain Kafka clients, and every record that they have read. */
final class Topics implements AutoCloseable {
    private final Map<String, Object> connection;
    private final String prefix;
    private final KafkaProducer<String, byte[]> producer;
    private final Admin admin;
    private final Map<Topic, KafkaConsumer<String, byte[]>> consumers = new EnumMap<>(Topic.class);
    private final Map<Topic, List<ConsumerRecord<String, byte[]>>> read = new EnumMap<>(Topic.class);
    private final Map<String, OutcomeEvent> outcomes = new HashMap<>();

    Topics(Map<String, Object> connection, String prefix) {
        this.connection = connection;
        this.prefix = prefix;
        Map<String, Object> sending = new HashMap<>(connection);
        sending.put("max.request.size", Topic.MAX_RECORD_BYTES);
        producer = new KafkaProducer<>(sending, new StringSerializer(), new ByteArraySerializer());
        admin = Admin.create(connection);
    }

    /** Returns once the broker has the record. */
    void publish(Topic topic, String key, String value) {
        publish(new ProducerRecord<>(topic.under(prefix), key, value == null ? null : value.getBytes(UTF_8)));
    }

    void publish(ProducerRecord<String, byte[]> record) {
        Future<RecordMetadata> sent = producer.send(record);
        producer.flush();
        get(sent);
    }

    void submit(String id, String instance, Submission.Choices choices) {
        publish(Topic.INTAKE, id, Events.write(new Submission(Events.VERSION, id, id + ".ll", instance, choices)));
    }

    void submitInBatch(String batch, String priority, String id, String instance, Submission.Choices choices) {
        publish(
                Topic.INTAKE,
                id,
                Events.write(new Submission(Events.VERSION, id, id + ".ll", instance, choices, batch, priority, null)));
    }

    /** Submits under a new id, and waits for the outcome. */
    OutcomeEvent answer(String instance, Submission.Choices choices) {
        String id = UUID.randomUUID().toString();
        submit(id, instance, choices);
        return outcome(id);
    }

    OutcomeEvent outcome(String id) {
        Deployment.eventually().pollInterval(Duration.ofMillis(1)).until(() -> {
            if (!outcomes.containsKey(id)) {
                poll(Topic.OUTCOMES);
            }
            return outcomes.containsKey(id);
        });
        return outcomes.get(id);
    }

    /** All that the topic has held, up to its present end. */
    List<ConsumerRecord<String, byte[]>> records(Topic topic) {
        KafkaConsumer<String, byte[]> consumer = consumer(topic);
        Map<TopicPartition, Long> ends = ends(topic);
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            poll(topic);
        }
        return List.copyOf(read.getOrDefault(topic, List.of()));
    }

    <T extends Record> List<T> events(Topic topic, Class<T> kind) {
        return records(topic).stream()
                .map(record -> Events.read(record.value(), kind))
                .toList();
    }

    /** A rule's revisions on the topic, without repeats. */
    List<RuleEvent> revisions(String rule) {
        return events(Topic.GENERALIZED_RULES, RuleEvent.class).stream()
                .filter(event -> event.rule().id().equals(rule))
                .distinct()
                .toList();
    }

    /** Waits until the topic has this revision. */
    RuleEvent revision(String rule, int revision) {
        return Deployment.eventually()
                .until(
                        () -> revisions(rule).stream()
                                .filter(event -> event.revision() == revision)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    /** How many records the topic's service has not committed. */
    long unfinished(Topic topic) {
        Map<TopicPartition, Long> done = offsets(topic, OffsetSpec.earliest());
        get(admin.listConsumerGroupOffsets(topic.group(prefix)).partitionsToOffsetAndMetadata())
                .forEach((partition, committed) -> done.merge(partition, committed.offset(), Math::max));
        return ends(topic).entrySet().stream()
                .mapToLong(end -> end.getValue() - done.get(end.getKey()))
                .sum();
    }

    /** How many consumers of the topic have partitions. */
    long consumersAtWork(Topic topic) {
        return get(admin.describeConsumerGroups(List.of(topic.group(prefix))).all())
                .get(topic.group(prefix))
                .members()
                .stream()
                .filter(member -> !member.assignment().topicPartitions().isEmpty())
                .count();
    }

    /** Deletes all that the topic holds, as its retention would. */
    void lose(Topic topic) {
        get(admin.deleteRecords(ends(topic).entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, end -> RecordsToDelete.beforeOffset(end.getValue()))))
                .all());
    }

    private void poll(Topic topic) {
        for (ConsumerRecord<String, byte[]> record : consumer(topic).poll(Duration.ofMillis(200))) {
            read.computeIfAbsent(topic, _ -> new ArrayList<>()).add(record);
            if (topic == Topic.OUTCOMES) {
                OutcomeEvent outcome = Events.read(record.value(), OutcomeEvent.class);
                outcomes.putIfAbsent(outcome.id(), outcome);
            }
        }
    }

    private KafkaConsumer<String, byte[]> consumer(Topic topic) {
        return consumers.computeIfAbsent(topic, _ -> {
            Map<String, Object> settings = new HashMap<>(connection);
            settings.put("auto.offset.reset", "earliest");
            KafkaConsumer<String, byte[]> consumer =
                    new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
            consumer.assign(ends(topic).keySet());
            return consumer;
        });
    }

    private Map<TopicPartition, Long> ends(Topic topic) {
        return offsets(topic, OffsetSpec.latest());
    }

    private Map<TopicPartition, Long> offsets(Topic topic, OffsetSpec which) {
        String name = topic.under(prefix);
        Map<TopicPartition, OffsetSpec> wanted =
                get(admin.describeTopics(List.of(name)).allTopicNames()).get(name).partitions().stream()
                        .collect(Collectors.toMap(each -> new TopicPartition(name, each.partition()), _ -> which));
        return get(admin.listOffsets(wanted).all()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue().offset()));
    }

    private static <T> T get(Future<T> future) {
        try {
            return future.get();
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        consumers.values().forEach(KafkaConsumer::close);
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }
}
