package dev.foldsmith.workflow;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Rules as JSON strings. A job's rule stands in each of its messages, and reading or printing it takes longer than all the
 * rest of one, so the latest are remembered.
 */
final class RuleTexts {
    /** Several times the rules of all jobs in flight. */
    private static final int REMEMBERED = 2048;

    private final Map<String, Rule> read = Collections.synchronizedMap(new HashMap<>());
    /** By identity, since a rule's hash prints the rule. */
    private final Map<Rule, String> printed = Collections.synchronizedMap(new IdentityHashMap<>());

    SimpleModule module() {
        return new SimpleModule()
                .addSerializer(Rule.class, new JsonSerializer<>() {
                    @Override
                    public void serialize(Rule rule, JsonGenerator out, SerializerProvider provider)
                            throws IOException {
                        out.writeString(remembered(printed, rule, Rule::toString));
                    }
                })
                .addDeserializer(Rule.class, new JsonDeserializer<>() {
                    @Override
                    public Rule deserialize(JsonParser in, DeserializationContext context) throws IOException {
                        try {
                            String text = in.getText();
                            Rule rule = remembered(read, text, Rule::parse);
                            // Printing would drop stale evidence.
                            if (!rule.evidence().proved().isEmpty()) {
                                remembered(printed, rule, _ -> text);
                            }
                            return rule;
                        } catch (Refusal refusal) {
                            throw context.instantiationException(Rule.class, refusal);
                        }
                    }
                });
    }

    private static <K, V> V remembered(Map<K, V> known, K key, Function<K, V> compute) {
        if (known.size() >= REMEMBERED) {
            known.clear();
        }
        // computeIfAbsent would hold the map's lock while it computes.
        V value = known.get(key);
        if (value == null) {
            value = compute.apply(key);
            known.put(key, value);
        }
        return value;
    }
}
