package dev.foldsmith.service.orchestrator.api;

import com.mongodb.MongoException;
import dev.foldsmith.contracts.UnreadableEvent;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every failure into a problem. Only the log gets what a driver or a bug says. */
public final class Problems {
    private static final Logger LOG = Logger.getLogger(Problems.class);

    @ServerExceptionMapper
    public Response refused(WebApplicationException failure) {
        Response given = failure.getResponse();
        return given.hasEntity()
                ? given
                : Problem.of(
                                given.getStatus(),
                                "the API has no such path, method, media type or parameter value: see /q/openapi")
                        .response()
                        .build();
    }

    @ServerExceptionMapper
    public Response unreadable(UnreadableEvent failure) {
        return Problem.of(400, failure.reason()).response().build();
    }

    @ServerExceptionMapper
    public Response unavailable(MongoException failure) {
        LOG.warnf("the database failed a call: %s", failure.toString());
        return Problem.of(503, "the database doesn't answer")
                .response()
                .header("Retry-After", 5)
                .build();
    }

    @ServerExceptionMapper
    public Response failed(RuntimeException failure) {
        LOG.error("a call failed", failure);
        return Problem.of(500, "the orchestrator failed, and its log says why")
                .response()
                .build();
    }
}
