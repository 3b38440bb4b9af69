package dev.foldsmith.llm;

import java.net.URI;
import java.time.Duration;
import java.util.Set;

/**
 * An OpenAI-compatible server, and how to call it.
 *
 * @param url the base, such as {@code http://localhost:8080/v1}
 * @param key empty where the server needs none
 * @param timeout for how long the server may send nothing of its reply
 * @param retries how often a failed attempt is repeated
 * @param concurrency the most calls under way at once
 */
public record Endpoint(URI url, String key, Duration timeout, int retries, int concurrency) {
    public static final String KEY_VARIABLE = "FOLDSMITH_LLM_KEY";
    /** Some servers send nothing while a model thinks, which may take ten minutes. */
    public static final int DEFAULT_TIMEOUT_SECONDS = 720;

    public static final int DEFAULT_RETRIES = 3;
    public static final int DEFAULT_CONCURRENCY = 4;

    /** No message repeats the URL or the key, since either may hold a secret. */
    public Endpoint {
        key = key.strip();
        if (url.getHost() == null || !Set.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw new IllegalArgumentException("the model's URL must look like http://localhost:8080/v1");
        } else if (url.getUserInfo() != null || url.getQuery() != null) {
            throw new IllegalArgumentException(
                    "the model's URL takes no user name and no query: put the key in " + KEY_VARIABLE);
        } else if (!key.matches("\\p{Graph}*")) {
            throw new IllegalArgumentException(KEY_VARIABLE + " holds a space or a character that is not ASCII");
        } else if (!timeout.isPositive() || retries < 0 || concurrency < 1) {
            throw new IllegalArgumentException(
                    "the model's time-out and concurrency must be positive, and its retries not negative");
        }
    }

    /** Opens chats. The client module provides this as a service, for programs that do not run on Quarkus. */
    public interface Connector {
        Chat connect(Endpoint endpoint);
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
