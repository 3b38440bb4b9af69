package dev.foldsmith.client;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.foldsmith.llm.Chat;
import dev.foldsmith.workflow.Codec;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a server wants to be asked, as its refusals have shown. A request holds no temperature and no response format.
 *
 * @param maxTokens the longest reply that it lets one ask for
 */
record Dialect(Set<Quirk> quirks, int maxTokens) {
    static final Dialect USUAL = new Dialect(Set.of(), Integer.MAX_VALUE);
    /** A server that refuses so short a reply has another objection. */
    private static final int LEAST_TOKENS = 1000;

    private static final Pattern TOO_LONG =
            Pattern.compile("(?is)(?=.*(max_\\w*tokens|completion)).*(too large|at most|less than|maximum|exceed).*");

    /** What a server refuses, by the words of its refusal. */
    enum Quirk {
        /** The classic limit comes first, as Ollama silently ignores the other. vLLM names both when a prompt is too long. */
        NO_CLASSIC_LIMIT("(?=.*not supported).*max_completion_tokens"),
        NO_STREAM_OPTIONS(".*(stream_options|include_usage)"),
        NO_STREAM(".*\\bstream(ing)?\\b"),
        NO_SYSTEM_MESSAGE(
                ".*(\\bsystem\\b['\"\\\\ ]*(role|message|prompt|instruction|with this model)|role\\W+system|developer instruction|roles must alternate)");

        private final Pattern refusal;

        Quirk(String refusal) {
            this.refusal = Pattern.compile(refusal, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        }
    }

    String request(Chat.Question question) {
        ObjectNode body = Codec.mapper().createObjectNode().put("model", question.model());
        ArrayNode messages = body.putArray("messages");
        if (quirks.contains(Quirk.NO_SYSTEM_MESSAGE)) {
            messages.addObject().put("role", "user").put("content", question.system() + "\n\n" + question.user());
        } else {
            messages.addObject().put("role", "system").put("content", question.system());
            messages.addObject().put("role", "user").put("content", question.user());
        }
        body.put(
                quirks.contains(Quirk.NO_CLASSIC_LIMIT) ? "max_completion_tokens" : "max_tokens",
                Math.min(maxTokens, question.maxTokens()));
        if (!quirks.contains(Quirk.NO_STREAM)) {
            body.put("stream", true);
            if (!quirks.contains(Quirk.NO_STREAM_OPTIONS)) {
                body.putObject("stream_options").put("include_usage", true);
            }
        }
        return body.toString();
    }

    /** The dialect that heeds a refusal, if there is one left to try. */
    Optional<Dialect> heeding(String refusal, Chat.Question question) {
        int half = Math.min(maxTokens, question.maxTokens()) / 2;
        return Stream.of(Quirk.values())
                .filter(quirk -> !quirks.contains(quirk)
                        && quirk.refusal.matcher(refusal).lookingAt())
                .findFirst()
                .map(quirk -> new Dialect(
                        Stream.concat(quirks.stream(), Stream.of(quirk)).collect(Collectors.toSet()), maxTokens))
                .or(() -> half >= LEAST_TOKENS && TOO_LONG.matcher(refusal).matches()
                        ? Optional.of(new Dialect(quirks, half))
                        : Optional.empty());
    }
}
