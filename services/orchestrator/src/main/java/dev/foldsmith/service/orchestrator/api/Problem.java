package dev.foldsmith.service.orchestrator.api;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.ir.Refusal;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/**
 * An error, as RFC 9457 has it.
 *
 * @param line where in the instance, if the error has a place
 * @param discoverable true where an instance that is refused could be sent with the option discover
 */
public record Problem(
        String title,
        int status,
        String detail,
        @Nullable Integer line,
        @Nullable Boolean discoverable) {
    public static final String TYPE = "application/problem+json";

    static Problem of(int status, String detail) {
        String title =
                io.netty.handler.codec.http.HttpResponseStatus.valueOf(status).reasonPhrase();
        return new Problem(title, status, detail, null, null);
    }

    /** The answer to an instance in which no pair can be read. */
    static Problem unreadable(Refusal refusal, boolean discoverable) {
        Problem plain = of(422, refusal.describe("instance"));
        return new Problem(
                plain.title,
                plain.status,
                plain.detail,
                refusal.line() > 0 ? refusal.line() : null,
                discoverable ? true : null);
    }

    /** What a resource throws to answer with a problem. */
    static WebApplicationException raise(int status, String detail) {
        return new WebApplicationException(of(status, detail).response().build());
    }

    Response.ResponseBuilder response() {
        return Response.status(status).type(TYPE).entity(Events.write(this));
    }
}
