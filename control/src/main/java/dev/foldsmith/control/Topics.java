package dev.foldsmith.control;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.contracts.UnreadableEvent;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Plain Kafka clients for one deployment's topics. */
record Topics(Properties connection, String prefix) {
    static final Duration POLL = Duration.ofSeconds(1);

    private static final int PATIENCE_MILLIS = 15_000;

    KafkaProducer<String, byte[]> producer() {
        Properties settings = new Properties();
        settings.put("max.block.ms", PATIENCE_MILLIS);
        settings.put("max.request.size", Topic.MAX_RECORD_BYTES);
        settings.putAll(connection);
        settings.put("acks", "all");
        return new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
    }

    /** Reads all partitions, from the start or from where {@link KafkaConsumer#commitSync()} last left off. */
    KafkaConsumer<String, byte[]> consumer(Topic topic) {
        Properties settings = new Properties();
        settings.put("default.api.timeout.ms", PATIENCE_MILLIS);
        settings.put("allow.auto.create.topics", false);
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", false);
        settings.put("isolation.level", "read_committed");
        settings.putAll(connection);
        if (topic == Topic.DEAD_LETTERS) {
            settings.put("group.id", topic.group(prefix));
        }
        KafkaConsumer<String, byte[]> consumer =
                new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
        String name = topic.under(prefix);
        consumer.assign(consumer.partitionsFor(name).stream()
                .map(partition -> new TopicPartition(name, partition.partition()))
                .toList());
        if (consumer.assignment().isEmpty()) {
            consumer.close();
            throw new KafkaException("there is no topic " + name);
        }
        return consumer;
    }

    /** Passes on each record up to the topic's present end, and leaves the consumer just there. */
    static void readToEnd(KafkaConsumer<String, byte[]> consumer, Consumer<ConsumerRecord<String, byte[]>> reader) {
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            for (ConsumerRecord<String, byte[]> record : consumer.poll(POLL)) {
                if (record.offset() < ends.getOrDefault(new TopicPartition(record.topic(), record.partition()), 0L)) {
                    reader.accept(record);
                }
            }
        }
        ends.forEach(consumer::seek);
    }

    /** The record's event. One that this release can't read is reported, and passed over. */
    static <T extends Record> Optional<T> event(ConsumerRecord<String, byte[]> record, Class<T> kind, PrintWriter err) {
        try {
            return Optional.of(Events.read(record.value(), kind));
        } catch (UnreadableEvent e) {
            err.printf("foldsmith: %s-%d-%d: %s%n", record.topic(), record.partition(), record.offset(), e.reason());
            return Optional.empty();
        }
    }

    /** Returns once the broker has the records. */
    static void await(List<Future<RecordMetadata>> sends) {
        try {
            for (Future<RecordMetadata> send : sends) {
                send.get();
            }
        } catch (ExecutionException | InterruptedException e) {
            throw new KafkaException(requireNonNullElse(e.getCause(), e));
        }
    }
}
