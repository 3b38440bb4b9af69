package dev.foldsmith.service.orchestrator.api;

import dev.foldsmith.service.orchestrator.Orders;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** What this deployment can do, so that a client offers no more. */
@Path("/api/offer")
@Produces(MediaType.APPLICATION_JSON)
public final class OfferResource {
    private final Orders orders;

    /** The model that jobs may ask, if there is one. */
    public record Offer(@Nullable String model) {}

    OfferResource(Orders orders) {
        this.orders = orders;
    }

    @GET
    @Operation(summary = "The model that this deployment has")
    public Offer offer() {
        return new Offer(orders.model().orElse(null));
    }
}
