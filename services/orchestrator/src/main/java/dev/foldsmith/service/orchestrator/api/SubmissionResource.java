package dev.foldsmith.service.orchestrator.api;

import dev.foldsmith.contracts.Cancelled;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.service.orchestrator.Cancellation;
import dev.foldsmith.service.orchestrator.store.Outcomes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** A submission by its id, or all submissions of a batch by its name. */
@Path("/api/submissions/{id}")
@Produces(MediaType.APPLICATION_JSON)
public final class SubmissionResource {
    private final Outcomes outcomes;
    private final Listing listing;
    private final Cancellation cancellation;

    /**
     * The outcomes of a page of pairs.
     *
     * @param open how many pairs of this page have none yet
     * @param next the value of {@code after} that gives the next page, if there is one
     */
    public record Answers(
            List<OutcomeEvent> items, int open, @Nullable String next) {}

    SubmissionResource(Outcomes outcomes, Listing listing, Cancellation cancellation) {
        this.outcomes = outcomes;
        this.listing = listing;
        this.cancellation = cancellation;
    }

    @GET
    @Operation(summary = "The outcomes so far, as they hold now")
    public Answers outcomes(
            @PathParam("id") String id,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @DefaultValue("50") String limit) {
        return listing.outcomes(known(id), after, Page.limit(limit));
    }

    @POST
    @Path("cancellation")
    @Operation(
            summary = "Cancel the pairs that have no outcome yet",
            description = "A job goes on where another submission waits for it.")
    public Cancelled cancel(@PathParam("id") String id) {
        return new Cancelled(cancellation.ofSubmission(known(id)));
    }

    private String known(String id) {
        if (!outcomes.hasSubmission(id)) {
            throw Problem.raise(404, "no such submission or batch has been admitted");
        }
        return id;
    }
}
