package dev.foldsmith.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failsafe.Bulkhead;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import dev.foldsmith.llm.Chat;
import dev.foldsmith.llm.Endpoint;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Calls one endpoint, within its time-out, retries and concurrency. Quarkus must be running. */
public final class RestChat implements Chat {
    private static final int LONGEST_REASON = 300;

    private final Endpoint endpoint;
    private final CompletionsApi api;
    private final FailsafeExecutor<Reply> policies;

    /** The models that refused the classic token limit. It comes first, as Ollama silently ignores the other. */
    private final Set<String> reasoningModels = ConcurrentHashMap.newKeySet();

    public RestChat(Endpoint endpoint) {
        this(endpoint, Duration.ofSeconds(1));
    }

    RestChat(Endpoint endpoint, Duration firstBackOff) {
        this.endpoint = endpoint;
        this.api = QuarkusRestClientBuilder.newBuilder()
                .baseUri(endpoint.url())
                .connectTimeout(10, TimeUnit.SECONDS)
                .readTimeout(endpoint.timeout().plusSeconds(1).toMillis(), TimeUnit.MILLISECONDS)
                .followRedirects(false)
                .disableDefaultMapper(true)
                .build(CompletionsApi.class);
        RetryPolicy<Reply> retries = RetryPolicy.<Reply>builder()
                .handleIf(thrown -> thrown instanceof FailedAttempt failed && failed.isPassing())
                .withMaxRetries(endpoint.retries())
                .withDelayFnOn(
                        attempt -> Objects.requireNonNullElse(
                                attempt.<FailedAttempt>getLastException().pause(),
                                firstBackOff.multipliedBy(1L << Math.min(attempt.getAttemptCount() - 1, 5))),
                        FailedAttempt.class)
                .build();
        Bulkhead<Reply> limit = Bulkhead.<Reply>builder(endpoint.concurrency())
                .withMaxWaitTime(Duration.ofDays(1))
                .build();
        this.policies = Failsafe.with(retries).compose(limit);
    }

    @Override
    public Reply ask(Question question) {
        try {
            return policies.get(() -> attempt(question));
        } catch (FailedAttempt failed) {
            String reason = withoutKey(String.valueOf(failed.getMessage())).replaceAll("[\\p{Cc}\\s]+", " ");
            throw new Unavailable(reason.substring(0, Math.min(reason.length(), LONGEST_REASON)));
        }
    }

    private Reply attempt(Question question) {
        boolean classic = !reasoningModels.contains(question.model());
        String request =
                Completions.request(question, classic ? Completions.CLASSIC_LIMIT : Completions.REASONING_LIMIT);
        try (Response response = post(request)) {
            String text = Objects.requireNonNullElse(response.readEntity(String.class), "");
            int status = response.getStatus();
            if (classic && status == 400 && text.contains(Completions.REASONING_LIMIT) && isUnsupported(text)) {
                reasoningModels.add(question.model());
                return attempt(question);
            }
            JsonNode body = Completions.parse(text);
            return Completions.reply(question, body)
                    .filter(_ -> status == 200)
                    .map(reply -> new Reply(
                            withoutKey(reply.text()), reply.cutOff(), reply.promptTokens(), reply.replyTokens()))
                    .orElseThrow(() -> status == 401
                            // Servers quote parts of the key that they refuse.
                            ? new FailedAttempt(
                                    "HTTP 401: the server wants another " + Endpoint.KEY_VARIABLE, false, null)
                            : FailedAttempt.of(status, response.getHeaderString(HttpHeaders.RETRY_AFTER), body));
        }
    }

    /** vLLM names both limits when a prompt is too long, which is no reason to change. */
    private static boolean isUnsupported(String error) {
        return error.contains("not supported");
    }

    private Response post(String request) {
        return api.complete(endpoint.key().isEmpty() ? null : "Bearer " + endpoint.key(), request)
                .onFailure()
                .transform(cause -> new FailedAttempt("the connection failed: " + cause.getMessage(), true, null))
                .ifNoItem()
                .after(endpoint.timeout())
                .failWith(() -> new FailedAttempt(
                        "no reply within " + endpoint.timeout().toSeconds() + " s", true, null))
                .await()
                .indefinitely();
    }

    /** A short key goes only as a word of its own, since a local server's key may be a mere letter. */
    private String withoutKey(String text) {
        String key = Pattern.quote(endpoint.key());
        return endpoint.key().isEmpty()
                ? text
                : text.replaceAll(endpoint.key().length() < 8 ? "(?<![\\w%])" + key + "(?!\\w)" : key, "[key]");
    }
}
