package dev.foldsmith.contracts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Events as JSON. Unknown fields are ignored, and a later version is refused. */
public final class Events {
    /** Rises only with a change that an earlier reader would misread. */
    public static final int VERSION = 1;

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .build();

    private Events() {}

    public static String write(Record event) {
        try {
            return MAPPER.writeValueAsString(event);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T extends Record> T read(String json, Class<T> kind) {
        return read(json.getBytes(UTF_8), kind);
    }

    /** Reads an event, or throws {@link UnreadableEvent}. */
    public static <T extends Record> T read(byte @Nullable [] json, Class<T> kind) {
        if (json == null) {
            throw new UnreadableEvent("the record has a null value", false);
        }
        JsonNode tree = tree(json);
        if (!tree.isObject()) {
            throw new UnreadableEvent("not a JSON object", false);
        } else if (tree.path("version").asLong() > VERSION) {
            throw new UnreadableEvent(
                    "the event has version %d, and this release reads up to %d"
                            .formatted(tree.path("version").asLong(), VERSION),
                    true);
        }
        try {
            return MAPPER.treeToValue(tree, kind);
        } catch (JsonProcessingException e) {
            String field = e instanceof com.fasterxml.jackson.databind.JsonMappingException mapping
                    ? mapping.getPath().stream()
                            .map(step -> step.getFieldName())
                            .collect(joining("."))
                    : "";
            throw new UnreadableEvent("the field '" + field + "' has a value of the wrong type", false);
        }
    }

    private static JsonNode tree(byte[] json) {
        try {
            return MAPPER.readTree(json);
        } catch (IOException e) {
            throw new UnreadableEvent(
                    "not JSON: " + (e instanceof JacksonException bad ? bad.getOriginalMessage() : e.getMessage()),
                    false);
        }
    }
}
