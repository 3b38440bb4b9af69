package dev.foldsmith.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.foldsmith.llm.Chat;
import dev.foldsmith.workflow.Codec;
import java.util.Optional;

/** The JSON of a chat completion. A request holds only what every server takes: no temperature, no response format. */
final class Completions {
    static final String CLASSIC_LIMIT = "max_tokens";
    static final String REASONING_LIMIT = "max_completion_tokens";

    private Completions() {}

    static String request(Chat.Question question, String limitField) {
        ObjectNode body = Codec.mapper().createObjectNode().put("model", question.model());
        ArrayNode messages = body.putArray("messages");
        messages.addObject().put("role", "system").put("content", question.system());
        messages.addObject().put("role", "user").put("content", question.user());
        return body.put(limitField, question.maxTokens()).toString();
    }

    /** Empty where the body is no completion. Reasoning is dropped, but counts where tokens must be estimated. */
    static Optional<Chat.Reply> reply(Chat.Question question, JsonNode body) {
        JsonNode choice = body.path("choices").path(0);
        if (!choice.isObject()) {
            return Optional.empty();
        }
        JsonNode message = choice.path("message");
        String text = message.path("content").asText("");
        String reasoning = message.path("reasoning").asText("")
                + message.path("reasoning_content").asText("");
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
                reply > 0 ? reply : Chat.estimate(text + reasoning)));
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
