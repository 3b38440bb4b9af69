package dev.foldsmith.service.orchestrator.api;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.Submission;
import dev.foldsmith.input.Instance;
import dev.foldsmith.service.orchestrator.Admission;
import dev.foldsmith.service.orchestrator.OrchestratorSettings;
import dev.foldsmith.service.orchestrator.Order;
import dev.foldsmith.service.orchestrator.Orders;
import dev.foldsmith.service.orchestrator.Vetting;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.service.orchestrator.store.Verdicts;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/** Submits instances, and shows their jobs. */
@Path("/api/jobs")
@Produces(MediaType.APPLICATION_JSON)
@APIResponse(
        responseCode = "default",
        description = "A problem",
        content = @Content(mediaType = Problem.TYPE, schema = @Schema(implementation = Problem.class)))
public final class JobResource {
    private final Orders orders;
    private final Admission admission;
    private final Jobs jobs;
    private final Verdicts verdicts;
    private final Vetting vetting;
    private final int maxJobs;

    /** The submission's id, under which its outcomes are also published, and its pairs in order. */
    public record Submitted(String id, List<SubmittedPair> pairs) {}

    /** A pair's job, or why the pair could not be read. */
    public record SubmittedPair(
            @Nullable String job, @Nullable String refusal) {}

    JobResource(
            Orders orders,
            Admission admission,
            Jobs jobs,
            Verdicts verdicts,
            Vetting vetting,
            OrchestratorSettings settings) {
        this.orders = orders;
        this.admission = admission;
        this.jobs = jobs;
        this.verdicts = verdicts;
        this.vetting = vetting;
        this.maxJobs = 2 * settings.maxJobs();
    }

    @POST
    @Operation(summary = "Submit instances, as an envelope or as plain IR")
    @RequestBody(
            content = {
                @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Submission.class)),
                @Content(mediaType = MediaType.TEXT_PLAIN, schema = @Schema(implementation = String.class))
            })
    @APIResponse(
            responseCode = "202",
            description = "Stored",
            content = @Content(schema = @Schema(implementation = Submitted.class)))
    public Response submit(byte @Nullable [] body) {
        Order order = orders.read(
                requireNonNullElse(body, new byte[0]), UUID.randomUUID().toString());
        List<Optional<String>> refusals =
                order.instances().stream().map(JobResource::refusal).toList();
        if (refusals.stream().allMatch(Optional::isPresent)) {
            throw Problem.raise(422, refusals.getFirst().orElseThrow());
        } else if (jobs.inFlight() >= maxJobs) {
            return Problem.of(429, maxJobs + " jobs are in flight. The intake topic queues any number.")
                    .response()
                    .header("Retry-After", 2)
                    .build();
        }
        List<SubmittedPair> pairs = admission.admit(order).stream()
                .map(receipt -> new SubmittedPair(
                        receipt.job(), refusals.get(receipt.pair() - 1).orElse(null)))
                .toList();
        return Response.accepted(new Submitted(order.id(), pairs))
                .header(
                        "Location",
                        pairs.size() == 1 ? "/api/jobs/" + pairs.getFirst().job() : null)
                .build();
    }

    @GET
    @Path("{id}")
    @Operation(summary = "A job's state, trail and verdicts so far")
    @APIResponse(responseCode = "200", description = "The job")
    public JobView job(@PathParam("id") String id) {
        StoredJob job = jobs.find(id).orElseThrow(() -> Problem.raise(404, "there is no such job"));
        return JobView.of(job, verdicts.of(job.origin().runId()), vetting);
    }

    private static Optional<String> refusal(Instance instance) {
        return instance instanceof Instance.Refused refused
                ? Optional.of(refused.refusal().describe("instance"))
                : Optional.empty();
    }
}
