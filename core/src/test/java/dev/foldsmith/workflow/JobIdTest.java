package dev.foldsmith.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobIdTest {
    private static final Map<String, String> OTHER_CHOICE = Map.of("AUTO", "LLM", "DEFAULT", "OFF");

    @Test
    void theUsualOptionsKeepTheirIdentity() {
        assertThat(Options.DEFAULT.withFamily(false).identity())
                .isEqualTo("5:60000 4:AUTO 4:AUTO 5:false 5:false 7:DEFAULT 6:x86_64 0: 0: 1:0 1:0 1:0");
    }

    @Test
    void everyOptionChangesTheId() throws JsonProcessingException {
        ObjectNode options = Codec.mapper().valueToTree(Options.DEFAULT);
        changeEachField(options, options);
    }

    private static void changeEachField(ObjectNode part, ObjectNode options) throws JsonProcessingException {
        for (Map.Entry<String, JsonNode> field : part.deepCopy().properties()) {
            String name = field.getKey();
            JsonNode usual = part.get(name);
            if (usual instanceof ObjectNode inner) {
                changeEachField(inner, options);
                continue;
            } else if (usual.isBoolean()) {
                part.put(name, !usual.asBoolean());
            } else if (usual.isArray()) {
                part.putArray(name).add("other");
            } else if (usual.isNumber()) {
                part.put(name, usual.asInt() + 1);
            } else {
                part.put(
                        name, name.equals("verifier") ? "BUILTIN" : OTHER_CHOICE.getOrDefault(usual.asText(), "other"));
            }
            assertThat(Workflow.id("pair", Codec.mapper().treeToValue(options, Options.class)))
                    .as(name)
                    .isNotEqualTo(Workflow.id("pair", Options.DEFAULT));
            part.set(name, usual);
        }
    }
}
