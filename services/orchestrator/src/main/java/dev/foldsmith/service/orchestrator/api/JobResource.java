package dev.foldsmith.service.orchestrator.api;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.Cancelled;
import dev.foldsmith.contracts.JobEntry;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.input.Instance;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.service.orchestrator.Admission;
import dev.foldsmith.service.orchestrator.Cancellation;
import dev.foldsmith.service.orchestrator.Order;
import dev.foldsmith.service.orchestrator.Orders;
import dev.foldsmith.service.orchestrator.Shares;
import dev.foldsmith.service.orchestrator.Standing;
import dev.foldsmith.service.orchestrator.Vetting;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.service.orchestrator.store.Verdicts;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/** Submits instances, and lists, shows and cancels their jobs. */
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
    private final Rules rules;
    private final Listing listing;
    private final Cancellation cancellation;
    private final Shares shares = new Shares();

    /** The submission's id, under which its outcomes are also published, and its pairs in order. */
    public record Submitted(String id, List<SubmittedPair> pairs, List<String> notes) {}

    /** A pair's job, or why the pair could not be read. */
    public record SubmittedPair(
            @Nullable String job, @Nullable String refusal) {}

    JobResource(
            Orders orders,
            Admission admission,
            Jobs jobs,
            Verdicts verdicts,
            Vetting vetting,
            Rules rules,
            Listing listing,
            Cancellation cancellation) {
        this.rules = rules;
        this.orders = orders;
        this.admission = admission;
        this.jobs = jobs;
        this.verdicts = verdicts;
        this.vetting = vetting;
        this.listing = listing;
        this.cancellation = cancellation;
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
        byte[] value = requireNonNullElse(body, new byte[0]);
        Order order = orders.read(value, UUID.randomUUID().toString());
        List<Optional<String>> refusals =
                order.instances().stream().map(JobResource::refusal).toList();
        if (refusals.stream().allMatch(Optional::isPresent)) {
            Refusal first = ((Instance.Refused) order.instances().getFirst()).refusal();
            return Problem.unreadable(first, !order.options().discover() && orders.hasSources(value))
                    .response()
                    .build();
        }
        List<SubmittedPair> pairs = admission.admit(order, shares.of(order, Instant.now())).stream()
                .map(receipt -> new SubmittedPair(
                        receipt.job(), refusals.get(receipt.pair() - 1).orElse(null)))
                .toList();
        return Response.accepted(new Submitted(
                        order.envelope().id(), pairs, order.envelope().notes()))
                .header(
                        "Location",
                        pairs.size() == 1 ? "/api/jobs/" + pairs.getFirst().job() : null)
                .build();
    }

    @GET
    @Operation(summary = "Each submitted pair with its job, the newest submission first")
    @APIResponse(responseCode = "200", description = "The jobs")
    public Page<JobEntry> list(
            @Parameter(description = "A submission's id, or a batch's name") @QueryParam("submission") @Nullable
                    String submission,
            @Parameter(description = "queued, running, or the status of a result") @QueryParam("status") @Nullable
                    String status,
            @Parameter(description = "Text within the name, in any case") @QueryParam("q") @Nullable String name,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @DefaultValue("50") String limit) {
        return listing.jobs(submission, status, name, after, Page.limit(limit));
    }

    @POST
    @Path("{id}/cancellation")
    @Operation(summary = "Cancel a job, for all who submitted it", description = "A job that has ended stays as it is.")
    @APIResponse(responseCode = "200", description = "Stored")
    public Cancelled cancel(@PathParam("id") String id) {
        if (stored(id).brief().recheck()) {
            throw Problem.raise(409, "the job proves a stored rule again: retract the rule instead");
        }
        return new Cancelled(cancellation.ofJob(id));
    }

    @GET
    @Path("{id}")
    @Operation(summary = "A job's state, trail and verdicts so far")
    @APIResponse(responseCode = "200", description = "The job")
    public JobView job(@PathParam("id") String id) {
        StoredJob job = stored(id);
        return JobView.of(job, verdicts.of(job.origin().runId()), vetting, rules);
    }

    /** The rule that a job shows, if it may be given out. */
    ProvedRule rule(String id) {
        Result result = Optional.ofNullable(stored(id).result())
                .map(vetting::vetted)
                .orElseThrow(() -> Problem.raise(409, "the job has not ended"));
        if (result.rule() != null) {
            return result.rule();
        }
        boolean retracted =
                result.withheld() != null && result.withheld().standing().equals(Standing.RETRACTED.label());
        throw Problem.raise(retracted ? 410 : 409, "the job has no rule: " + result.reason());
    }

    private StoredJob stored(String id) {
        return jobs.find(id).orElseThrow(() -> Problem.raise(404, "there is no such job"));
    }

    private static Optional<String> refusal(Instance instance) {
        return instance instanceof Instance.Refused refused
                ? Optional.of(refused.refusal().describe("instance"))
                : Optional.empty();
    }
}
