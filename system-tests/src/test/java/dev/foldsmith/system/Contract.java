package dev.foldsmith.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.workflow.Codec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.bson.Document;

/** What holds of the topics and the database once all work is done, whatever happened on the way. */
final class Contract {
    private Contract() {}

    static void assertSchema(Topic topic, List<ConsumerRecord<String, byte[]>> records) throws IOException {
        JsonSchema schema = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
                .getSchema(Topic.class.getResourceAsStream(
                        "/contracts/" + topic.event().getSimpleName() + ".schema.json"));
        for (ConsumerRecord<String, byte[]> record : records) {
            assertThat(schema.validate(Codec.mapper().readTree(record.value())))
                    .as(record.key())
                    .isEmpty();
        }
    }

    static void assertOneOutcomeEach(Deployment system, Collection<String> ids) {
        Map<String, String> outcomes = byKey(system.topics.records(Topic.OUTCOMES).stream()
                .filter(record -> ids.contains(
                        Events.read(record.value(), OutcomeEvent.class).id()))
                .toList());
        Map<String, List<Document>> stored = system.collection("outcomes").find().into(new ArrayList<>()).stream()
                .collect(Collectors.groupingBy(outcome -> outcome.getString("id")));
        for (String id : ids) {
            assertThat(stored.get(id)).as("stored outcomes of " + id).hasSize(1);
            Document outcome = stored.get(id).getFirst();
            assertThat(outcomes.get(outcome.getString("_id"))).isNotNull().isEqualTo(outcome.getString("event"));
        }
    }

    static void assertDelivered(Deployment system, Collection<String> ids) {
        assertOneOutcomeEach(system, ids);
        Map<String, String> rules = byKey(system.topics.records(Topic.GENERALIZED_RULES));
        for (Document rule : system.collection("rules").find()) {
            assertThat(rules.get(rule.getString("_id") + "/" + rule.getInteger("revision")))
                    .isEqualTo(rule.getString("event"));
        }
    }

    private static Map<String, String> byKey(List<ConsumerRecord<String, byte[]>> records) {
        Map<String, String> values = new HashMap<>();
        for (ConsumerRecord<String, byte[]> record : records) {
            String value = new String(record.value(), UTF_8);
            assertThat(values.computeIfAbsent(record.key(), _ -> value))
                    .as("a repeat of " + record.key())
                    .isEqualTo(value);
        }
        return values;
    }
}
