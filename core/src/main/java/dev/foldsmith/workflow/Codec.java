package dev.foldsmith.workflow;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;

/** Jobs and messages as JSON. Unknown fields are ignored. */
public final class Codec {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .registerSubtypes(Request.class.getPermittedSubclasses())
            .registerSubtypes(Event.class.getPermittedSubclasses())
            .addModule(new RuleTexts().module())
            .build();

    private Codec() {}

    public static ObjectMapper mapper() {
        return MAPPER;
    }
}
