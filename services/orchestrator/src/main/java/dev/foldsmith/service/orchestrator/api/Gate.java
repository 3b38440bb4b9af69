package dev.foldsmith.service.orchestrator.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Submission;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Stands before everything under {@code /api}. With a token, it asks for that. Without one, the service listens only on
 * loopback, and the gate keeps out what a foreign web page makes the user's browser send.
 */
@Singleton
final class Gate {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[?::1]?");

    private final Optional<String> token;

    Gate(
            @ConfigProperty(name = "foldsmith.api.token") Optional<String> token,
            @ConfigProperty(name = "quarkus.http.host") String host) {
        this.token = token.map(String::strip).filter(text -> !text.isEmpty());
        if (this.token.isEmpty() && !LOOPBACK.matcher(host).matches()) {
            throw new io.quarkus.runtime.configuration.ConfigurationException(
                    "the API needs a token to listen on " + host + ": set FOLDSMITH_API_TOKEN");
        }
    }

    void register(@Observes Filters filters) {
        filters.register(this::guard, 100);
    }

    private void guard(RoutingContext call) {
        Optional<Problem> problem =
                call.normalizedPath().startsWith("/api") ? objection(call.request()) : Optional.empty();
        call.response().putHeader("X-Content-Type-Options", "nosniff");
        if (problem.isEmpty()) {
            call.next();
            return;
        } else if (problem.get().status() == 401) {
            call.response().putHeader("WWW-Authenticate", "Bearer");
        }
        call.request().resume();
        var _ = call.response()
                .setStatusCode(problem.get().status())
                .putHeader("Content-Type", Problem.TYPE)
                .end(Events.write(problem.get()));
    }

    private Optional<Problem> objection(HttpServerRequest request) {
        if (token.isPresent() && !carries(request, token.get())) {
            return Optional.of(Problem.of(401, "the API needs the header 'Authorization: Bearer' with its token"));
        } else if (token.isEmpty() && !isLocal(request)) {
            return Optional.of(Problem.of(
                    403, "without a token, the API answers only at a loopback address, and only its own page"));
        }
        String length = request.getHeader("Content-Length");
        return length != null && Long.parseLong(length) > Submission.MAX_BYTES
                ? Optional.of(Problem.of(413, "the body is past the limit of " + Submission.MAX_BYTES + " bytes"))
                : Optional.empty();
    }

    private static boolean carries(HttpServerRequest request, String token) {
        String given =
                requireNonNullElse(request.getHeader("Authorization"), "").replaceFirst("(?i)^bearer +", "");
        return MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8));
    }

    private static boolean isLocal(HttpServerRequest request) {
        String origin = request.getHeader("Origin");
        return request.authority() != null
                && LOOPBACK.matcher(request.authority().host()).matches()
                && (origin == null || origin.equals(request.scheme() + "://" + request.authority()));
    }
}
