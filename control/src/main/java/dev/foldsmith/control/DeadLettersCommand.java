package dev.foldsmith.control;

import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.cli.Format;
import dev.foldsmith.contracts.DeadLetter;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Topic;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "dead-letters",
        description = "Lists the records that a service set aside, and that were not yet replayed.",
        footer = {"  foldsmith dead-letters", "  foldsmith dead-letters --replay"})
final class DeadLettersCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Option(names = "--replay", description = "Publish each again onto the topic that it came from.")
    private boolean replay;

    @Mixin
    private Format format = new Format();

    @Mixin
    private Connection connection = new Connection();

    @Override
    public Integer call() throws IOException {
        return connection.use(topics -> {
            try (KafkaConsumer<String, byte[]> letters = topics.consumer(Topic.DEAD_LETTERS);
                    KafkaProducer<String, byte[]> producer = topics.producer()) {
                Topics.readToEnd(
                        letters,
                        record -> Topics.event(record, DeadLetter.class, app.err())
                                .ifPresent(letter -> {
                                    print(letter);
                                    if (replay && letter.value() != null && isOwn(letter, topics)) {
                                        byte[] bytes = Base64.getDecoder().decode(letter.value());
                                        Topics.await(List.of(producer.send(
                                                new ProducerRecord<>(letter.topic(), letter.key(), bytes))));
                                    }
                                }));
                if (replay) {
                    letters.commitSync();
                }
            }
            return 0;
        });
    }

    private static boolean isOwn(DeadLetter letter, Topics topics) {
        return Stream.of(Topic.values())
                .anyMatch(topic -> topic.under(topics.prefix()).equals(letter.topic()));
    }

    private void print(DeadLetter letter) {
        app.print(
                format.isJson()
                        ? Events.write(letter) + "\n"
                        : EventText.lines("%s-%d-%d: %s"
                                .formatted(letter.topic(), letter.partition(), letter.offset(), letter.reason())));
    }
}
