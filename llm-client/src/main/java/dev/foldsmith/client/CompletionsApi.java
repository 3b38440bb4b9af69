package dev.foldsmith.client;

import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.Closeable;
import org.jspecify.annotations.Nullable;

/** The one call that every OpenAI-compatible server has. Closing hangs up on it. */
@Path("/chat/completions")
public interface CompletionsApi extends Closeable {
    /** The answer in pieces as they come, since it may be a stream of events or one completion. */
    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces({MediaType.APPLICATION_JSON, MediaType.SERVER_SENT_EVENTS})
    Multi<byte[]> complete(@HeaderParam(HttpHeaders.AUTHORIZATION) @Nullable String authorization, String body);
}
