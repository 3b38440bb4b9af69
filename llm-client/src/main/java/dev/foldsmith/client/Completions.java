package dev.foldsmith.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.foldsmith.llm.Chat;
import dev.foldsmith.workflow.Codec;
import java.util.List;
import java.util.Optional;

/** The JSON of a chat completion. */
final class Completions {
    private Completions() {}

    /** The completion that a stream's events add up to, or its error. A stream that breaks off adds up to nothing. */
    static JsonNode assembled(List<String> events) {
        StringBuilder content = new StringBuilder();
        StringBuilder reasoning = new StringBuilder();
        ObjectNode whole = Codec.mapper().createObjectNode();
        ObjectNode choice = whole.putArray("choices").addObject();
        for (String event : events) {
            JsonNode chunk = parse(event);
            JsonNode part = chunk.path("choices").path(0);
            if (chunk.hasNonNull("error")) {
                return chunk;
            }
            content.append(part.path("delta").path("content").asText(""));
            reasoning.append(reasoning(part.path("delta")));
            if (part.hasNonNull("finish_reason")) {
                choice.set("finish_reason", part.get("finish_reason"));
            }
            if (chunk.hasNonNull("usage")) {
                whole.set("usage", chunk.get("usage"));
            }
        }
        choice.putObject("message").put("content", content.toString()).put("reasoning", reasoning.toString());
        return choice.has("finish_reason") || events.contains("[DONE]") ? whole : MissingNode.getInstance();
    }

    private static String reasoning(JsonNode message) {
        return message.path("reasoning").asText("")
                + message.path("reasoning_content").asText("");
    }

    /** Empty where the body is no completion. Reasoning is dropped, but counts where tokens must be estimated. */
    static Optional<Chat.Reply> reply(Chat.Question question, JsonNode body) {
        JsonNode choice = body.path("choices").path(0);
        if (!choice.isObject()) {
            return Optional.empty();
        }
        JsonNode message = choice.path("message");
        String text = message.path("content").asText("");

        JsonNode usage = body.path("usage");
        long prompt = usage.path("prompt_tokens").asInt();
        // Gemini counts thinking in the total alone.
        long reply = Math.max(
                usage.path("completion_tokens").asInt(),
                usage.path("total_tokens").asInt() - prompt);
        return Optional.of(new Chat.Reply(
                text,
                choice.path("finish_reason").asText().equals("length"),
                prompt > 0 ? prompt : question.tokens(),
                reply > 0 ? reply : Chat.estimate(text + reasoning(message))));
    }

    /** The missing node where the text is not JSON. */
    static JsonNode parse(String text) {
        try {
            return Codec.mapper().readTree(text);
        } catch (JsonProcessingException _) {
            return MissingNode.getInstance();
        }
    }
}
