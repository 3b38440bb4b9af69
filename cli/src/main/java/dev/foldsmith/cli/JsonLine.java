package dev.foldsmith.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.foldsmith.input.Instance;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;

/** One JSON object on one line. It is streamed, because an object mapper takes longer to start than a small job to run. */
public final class JsonLine {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonLine() {}

    /** Writes an object's fields. */
    @FunctionalInterface
    public interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    public static String of(Fields fields) {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(line)) {
            json.writeStartObject();
            fields.write(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line + "\n";
    }

    /** The line that says where the instance came from, and then has the fields. */
    static String of(Instance instance, Fields fields) {
        return of(instance.source(), instance.suffix(), fields);
    }

    static String of(String source, String suffix, Fields fields) {
        return of(json -> {
            json.writeStringField("source", source);
            writeUnlessEmpty(json, "suffix", suffix);
            fields.write(json);
        });
    }

    static void writeUnlessEmpty(JsonGenerator json, String name, String text) throws IOException {
        if (!text.isEmpty()) {
            json.writeStringField(name, text);
        }
    }

    static void writeUnlessEmpty(JsonGenerator json, String name, Map<String, String> entries) throws IOException {
        if (!entries.isEmpty()) {
            json.writeObjectFieldStart(name);
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                json.writeStringField(entry.getKey(), entry.getValue());
            }
            json.writeEndObject();
        }
    }
}
