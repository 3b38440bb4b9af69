package dev.foldsmith.contracts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.module.jackson.JacksonModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the published documents in step with the records. With {@code -Dschemas.write}, it rewrites the schemas. */
class SchemasTest {
    private static final Path FOLDER = Path.of("src/main/resources/contracts");

    @ParameterizedTest
    @EnumSource
    void theSchemaOfEachEventIsItsRecords(Topic topic) throws IOException {
        Path file = FOLDER.resolve(topic.event().getSimpleName() + ".schema.json");
        JsonNode schema = schemaOf(topic.event());
        if (Boolean.getBoolean("schemas.write")) {
            Files.writeString(file, schema.toPrettyString() + "\n");
        }
        assertThat(new ObjectMapper().readTree(file.toFile())).isEqualTo(schema);
    }

    @Test
    void asyncApiNamesEveryTopicWithItsEvent() throws IOException {
        JsonNode api = new YAMLMapper().readTree(FOLDER.resolve("asyncapi.yaml").toFile());
        assertThat(api.get("channels").size()).isEqualTo(Topic.values().length);
        for (Topic topic : Topic.values()) {
            JsonNode channel = api.get("channels").get(topic.label());
            JsonNode message =
                    api.at(channel.at("/messages/event/$ref").asText().substring(1));
            assertThat(channel.get("address").asText()).isEqualTo(topic.under("{prefix}"));
            assertThat(message.at("/payload/$ref").asText())
                    .isEqualTo(topic.event().getSimpleName() + ".schema.json");
        }
    }

    private static JsonNode schemaOf(Class<?> event) {
        SchemaGeneratorConfigBuilder config = new SchemaGeneratorConfigBuilder(
                        SchemaVersion.DRAFT_7, OptionPreset.PLAIN_JSON)
                .with(new JacksonModule())
                .with(Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES);
        config.forFields()
                .withRequiredCheck(
                        field -> !field.getRawMember().getAnnotatedType().isAnnotationPresent(Nullable.class));
        config.forTypesInGeneral()
                .withCustomDefinitionProvider((type, _) -> type.isInstanceOf(JsonNode.class)
                        ? new CustomDefinition(
                                new ObjectMapper().createObjectNode().put("type", "object"), true)
                        : null);
        return new SchemaGenerator(config.build()).generateSchema(event);
    }
}
