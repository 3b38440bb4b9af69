package dev.foldsmith.service.orchestrator.api;

import dev.foldsmith.contracts.Events;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;

/** An error, as RFC 9457 has it. */
public record Problem(String title, int status, String detail) {
    public static final String TYPE = "application/problem+json";

    static Problem of(int status, String detail) {
        String title =
                io.netty.handler.codec.http.HttpResponseStatus.valueOf(status).reasonPhrase();
        return new Problem(title, status, detail);
    }

    /** What a resource throws to answer with a problem. */
    static WebApplicationException raise(int status, String detail) {
        return new WebApplicationException(of(status, detail).response().build());
    }

    Response.ResponseBuilder response() {
        return Response.status(status).type(TYPE).entity(Events.write(this));
    }
}
