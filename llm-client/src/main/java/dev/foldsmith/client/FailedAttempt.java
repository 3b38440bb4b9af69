package dev.foldsmith.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt that gave no completion, and whether another may. */
final class FailedAttempt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** A server that asks for a longer pause is taken to be down. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(90);

    private final boolean passing;
    private final @Nullable Duration pause;

    FailedAttempt(String reason, boolean passing, @Nullable Duration pause) {
        super(reason, null, false, false);
        this.passing = passing;
        this.pause = pause;
    }

    /** Reads an error as OpenAI, Gemini (perhaps in an array), Ollama (a string) or vLLM (at the top) writes it. */
    static FailedAttempt of(int status, @Nullable String retryAfter, JsonNode body) {
        JsonNode whole = body.isArray() ? body.path(0) : body;
        JsonNode error = whole.has("error") ? whole.path("error") : whole;
        String message =
                error.isTextual() ? error.asText() : error.path("message").asText("");
        Duration pause = Optional.ofNullable(retryAfter)
                .or(() -> error.findValuesAsText("retryDelay").stream().findFirst())
                .flatMap(FailedAttempt::pause)
                .orElse(null);
        String reason = (status == 200 ? "the reply is not a chat completion" : "HTTP " + status)
                + (message.isEmpty() ? "" : ": " + message);
        if (pause != null && pause.compareTo(LONGEST_PAUSE) > 0) {
            return new FailedAttempt("asked to wait " + pause.toSeconds() + " s, " + reason, false, null);
        }
        boolean spent = error.path("type").asText().equals("insufficient_quota");
        boolean passing = status == 200 || status == 408 || status == 429 || status >= 500;
        return new FailedAttempt(reason, passing && !spent, pause);
    }

    /** Seconds, as in {@code 2} or {@code 1.5s}, or an HTTP date. */
    private static Optional<Duration> pause(String text) {
        try {
            Duration pause = text.matches("[\\d.]+s?")
                    ? Duration.parse("PT" + text.replace("s", "") + "S")
                    : Duration.between(Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
            return Optional.of(pause.isNegative() ? Duration.ZERO : pause);
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    /** Whether the cause may pass by itself. */
    boolean isPassing() {
        return passing;
    }

    /** How long the server asked to be left alone. */
    @Nullable
    Duration pause() {
        return pause;
    }
}
