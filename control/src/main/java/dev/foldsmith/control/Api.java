package dev.foldsmith.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.cli.Failure;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.UnreadableEvent;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names an orchestrator, and calls to its API. The token is read from the environment. */
final class Api {
    static final String TOKEN_NOTE = " The API's token, if it has one, is read from FOLDSMITH_API_TOKEN.";
    /** Longer than the orchestrator waits for its database, so that its own answer arrives, or takes to cancel a large batch. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    @Option(names = "--api", paramLabel = "URL", description = "The orchestrator. Default: the one that 'up' started.")
    private @Nullable URI api;

    private @Nullable HttpClient http;

    /** What is read of an error's body. */
    record Problem(@Nullable String detail) {}

    /** An answer of the orchestrator, or of whatever listens in its place. */
    record Answer(int status, String body) {
        /** Fails with what went wrong, after the given words. */
        <T extends Record> T read(Class<T> kind, String failing) {
            String detail = null;
            try {
                if (status / 100 == 2) {
                    return Events.read(body, kind);
                }
                detail = Events.read(body, Problem.class).detail();
            } catch (UnreadableEvent _) {
                // Something other than the orchestrator answered, of which the status is all there is to say.
            }
            throw new Failure(EventText.lines(failing + (detail == null ? "the server answered " + status : detail))
                    .strip());
        }
    }

    /** Text as a part of a path or a query. */
    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    Answer get(String path) throws IOException {
        return send(request(path).GET().build());
    }

    Answer post(String path, String json) throws IOException {
        return send(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build());
    }

    private HttpRequest.Builder request(String path) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(address().replaceFirst("/+$", "") + "/api/" + path))
                .timeout(PATIENCE);
        String token = System.getenv().getOrDefault("FOLDSMITH_API_TOKEN", "").strip();
        if (!token.matches("[ -~]*")) {
            throw new Failure("FOLDSMITH_API_TOKEN has a character that a header cannot carry");
        }
        return token.isEmpty() ? request : request.header("Authorization", "Bearer " + token);
    }

    private String address() throws IOException {
        if (api != null) {
            if (api.getHost() == null || !api.toString().matches("(?i)https?://[^?#@]+")) {
                throw new Failure("--api takes an address such as http://127.0.0.1:8080");
            }
            return api.toString();
        }
        Stack stack = Control.localStack();
        if (stack.daemons().find(Service.ORCHESTRATOR.label()).isEmpty()) {
            throw new Failure("the services are not running: start them with 'foldsmith up', or give --api");
        }
        api = stack.address(Service.ORCHESTRATOR.label());
        return api.toString();
    }

    private synchronized HttpClient http() {
        if (http == null) {
            http = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(Duration.ofSeconds(15))
                    .build();
        }
        return http;
    }

    private Answer send(HttpRequest request) {
        try {
            HttpResponse<String> response = http().send(request, HttpResponse.BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.body());
        } catch (IOException | InterruptedException e) {
            throw new Failure("no answer from " + request.uri().getAuthority() + ": " + e);
        }
    }
}
