package dev.foldsmith.client;

import dev.failsafe.Bulkhead;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import dev.foldsmith.llm.Chat;
import dev.foldsmith.llm.Endpoint;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Calls one endpoint, within its time-out, retries and concurrency. Quarkus must be running. */
public final class RestChat implements Chat {
    private static final int LONGEST_REASON = 300;

    /** An attempt that fails later than this has had the model work, and is paid for. So it is not repeated. */
    private static final Duration COSTLY = Duration.ofMinutes(1);
    /** Some servers answer a chat template's refusal with 500. */
    private static final Set<Integer> REFUSALS = Set.of(400, 422, 500);

    private final Endpoint endpoint;
    private final Duration costly;
    private final FailsafeExecutor<Reply> policies;

    private final Map<String, Dialect> dialects = new ConcurrentHashMap<>();

    public RestChat(Endpoint endpoint) {
        this(endpoint, Duration.ofSeconds(1), COSTLY);
    }

    RestChat(Endpoint endpoint, Duration firstBackOff, Duration costly) {
        this.endpoint = endpoint;
        this.costly = costly;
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
        long start = System.nanoTime();
        try {
            return exchange(question, dialects.getOrDefault(question.model(), Dialect.USUAL));
        } catch (FailedAttempt failed) {
            Duration spent = Duration.ofNanos(System.nanoTime() - start);
            throw failed.isPassing() && spent.compareTo(costly) > 0
                    ? new FailedAttempt(
                            "after " + spent.toSeconds() + " s, which is too long to repeat: " + failed.getMessage(),
                            false,
                            null)
                    : failed;
        }
    }

    private Reply exchange(Question question, Dialect dialect) {
        long start = System.nanoTime();
        ReplyBody.Answer answer = post(dialect.request(question));
        int status = answer.status();
        if (status == 401) {
            // Servers quote parts of the key that they refuse.
            throw new FailedAttempt("HTTP 401: the server wants another " + Endpoint.KEY_VARIABLE, false, null);
        }
        // A refusal comes at once. A late failure may use the same words, but the model has worked by then.
        boolean refused = REFUSALS.contains(status) && System.nanoTime() - start <= costly.toNanos();
        Optional<Dialect> other = refused ? dialect.heeding(answer.body().toString(), question) : Optional.empty();
        if (other.isPresent()) {
            Reply reply = exchange(question, other.get());
            dialects.merge(question.model(), other.get(), (known, tried) -> known.equals(dialect) ? tried : known);
            return reply;
        }
        return Completions.reply(question, answer.body())
                .filter(_ -> status == 200)
                .map(reply ->
                        new Reply(withoutKey(reply.text()), reply.cutOff(), reply.promptTokens(), reply.replyTokens()))
                .orElseThrow(() -> FailedAttempt.of(status, answer.retryAfter(), answer.body()));
    }

    /** Each attempt has a client of its own, whose end hangs up, so that a model which is given up on stops working. */
    private ReplyBody.Answer post(String request) {
        ReplyBody body = new ReplyBody();
        try (CompletionsApi api = QuarkusRestClientBuilder.newBuilder()
                .baseUri(endpoint.url())
                .connectTimeout(10, TimeUnit.SECONDS)
                .readTimeout(endpoint.timeout().toMillis(), TimeUnit.MILLISECONDS)
                .followRedirects(false)
                .disableDefaultMapper(true)
                .register(body)
                .build(CompletionsApi.class)) {
            return body.read(
                    api.complete(endpoint.key().isEmpty() ? null : "Bearer " + endpoint.key(), request),
                    endpoint.timeout());
        } catch (FailedAttempt failed) {
            throw failed;
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    private FailedAttempt failure(Exception thrown) {
        List<Throwable> causes = Stream.<Throwable>iterate(thrown, Objects::nonNull, Throwable::getCause)
                .toList();
        if (causes.stream().anyMatch(InterruptedException.class::isInstance)) {
            Thread.currentThread().interrupt();
            return new FailedAttempt("the call was given up", false, null);
        }
        boolean silent = causes.stream()
                .anyMatch(cause ->
                        cause instanceof TimeoutException || cause instanceof io.smallrye.mutiny.TimeoutException);
        return silent
                ? new FailedAttempt("no reply within " + endpoint.timeout().toSeconds() + " s", false, null)
                : new FailedAttempt("the connection failed: " + causes.getLast().getMessage(), true, null);
    }

    /** A short key goes only as a word of its own, since a local server's key may be a mere letter. */
    private String withoutKey(String text) {
        String key = Pattern.quote(endpoint.key());
        return endpoint.key().isEmpty()
                ? text
                : text.replaceAll(endpoint.key().length() < 8 ? "(?<![\\w%])" + key + "(?!\\w)" : key, "[key]");
    }
}
