package dev.foldsmith.service.orchestrator.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Retraction;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Sites;
import dev.foldsmith.service.orchestrator.Catalogue;
import dev.foldsmith.service.orchestrator.Orders;
import dev.foldsmith.service.orchestrator.RetractionCause;
import dev.foldsmith.service.orchestrator.Vetting;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.Sources;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

/** The stored rules. */
@Path("/api/rules")
@Produces(MediaType.APPLICATION_JSON)
public final class RuleResource {
    /** A reason or a place is published, and kept for good. */
    private static final int MAX_TEXT = 1000;

    private final Rules rules;
    private final Sources sources;
    private final Vetting vetting;
    private final Catalogue catalogue;

    RuleResource(Rules rules, Sources sources, Vetting vetting, Catalogue catalogue) {
        this.rules = rules;
        this.sources = sources;
        this.vetting = vetting;
        this.catalogue = catalogue;
    }

    @GET
    @Operation(summary = "The latest revision of each rule")
    public Page<RuleView> list(
            @BeanParam RuleQuery query,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @DefaultValue("50") String limit) {
        return page(query, requireNonNullElse(after, ""), Page.limit(limit));
    }

    @GET
    @Path("archive")
    @Produces("application/zip")
    @Operation(summary = "The rules that stand, as .rule files in a ZIP archive")
    public Response archive(@BeanParam RuleQuery query) {
        if (query.retracted() || query.withheld()) {
            throw Problem.raise(400, "retracted and withheld rules are not exported");
        }
        Page<RuleView> first = page(query, "", Page.MAX_LIMIT);
        StreamingOutput archive = output -> {
            ZipOutputStream zip = new ZipOutputStream(output);
            for (Page<RuleView> page = first; page != null; ) {
                for (RuleView view : page.items()) {
                    ProvedRule rule = view.event().rule();
                    zip.putNextEntry(new ZipEntry(rule.id() + ".rule"));
                    zip.write(rule.file().getBytes(UTF_8));
                }
                page = page.next() == null ? null : page(query, page.next(), Page.MAX_LIMIT);
            }
            zip.finish();
        };
        return download(archive, "rules.zip");
    }

    @GET
    @Path("{id}")
    @Operation(
            summary = "A rule's latest revision",
            description = "409 for a rule that is being proved again or lacks a mandatory confirmation.")
    public RuleView rule(
            @PathParam("id") String id,
            @Parameter(description = "Show such a rule too, without its evidence") @QueryParam("withheld")
                    boolean withheld) {
        RuleEvent event = stored(id);
        return view(withheld || event.retraction() != null ? event : usable(event));
    }

    @POST
    @Path("{id}/retraction")
    @Operation(summary = "Retract a rule for good", description = "A repeat changes nothing.")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = Retraction.class)))
    public RuleView retract(@PathParam("id") String id, byte @Nullable [] body) {
        String reason = Events.read(requireNonNullElse(body, new byte[0]), Retraction.class)
                .reason();
        if (reason == null || reason.isBlank() || reason.length() > MAX_TEXT) {
            throw Problem.raise(400, "give a reason of 1 to " + MAX_TEXT + " characters");
        }
        return view(catalogue
                .retract(id, RetractionCause.OPERATOR, Orders.storable(reason.strip()))
                .orElseThrow(RuleResource::noSuchRule));
    }

    @POST
    @Path("{id}/sites")
    @Operation(summary = "Give a rule its sites in one tree of code", description = "A repeat changes nothing.")
    @RequestBody(
            content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Sites.class)))
    public RuleView count(@PathParam("id") String id, byte @Nullable [] body) {
        Sites sites = Events.read(requireNonNullElse(body, new byte[0]), Sites.class);
        if (sites.places() == null
                || sites.places().size() > Math.min(sites.count(), Sites.MAX_PLACES)
                || Stream.concat(Stream.of(sites.tree()), sites.places().stream())
                        .anyMatch(text -> text == null
                                || text.length() > MAX_TEXT
                                || !Orders.storable(text).equals(text))) {
            throw Problem.raise(
                    400,
                    "give a tree, a count, and at most %d of its places, each of at most %d characters"
                            .formatted(Sites.MAX_PLACES, MAX_TEXT));
        }
        return view(usable(catalogue.count(id, sites).orElseThrow(RuleResource::noSuchRule)));
    }

    @GET
    @Path("{id}/file")
    @Produces("text/plain;charset=UTF-8")
    @Operation(summary = "A rule as a .rule file")
    public Response file(@PathParam("id") String id) {
        RuleEvent event = standing(id);
        return download(event.rule().file(), event.rule().id() + ".rule");
    }

    /** The rule, if it may be given out in a form that could be applied. */
    RuleEvent standing(String id) {
        return usable(stored(id));
    }

    @GET
    @Path("{id}/sources")
    @Operation(summary = "The instances that a rule answered")
    public Page<Sources.Source> sources(
            @PathParam("id") String id,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @DefaultValue("50") String limit) {
        String rule = stored(id).rule().id();
        return Page.of(
                Page.limit(limit),
                count -> sources.page(rule, requireNonNullElse(after, ""), count),
                Sources.Source::cursor);
    }

    private RuleEvent stored(String id) {
        return rules.find(id).orElseThrow(RuleResource::noSuchRule).event();
    }

    private static WebApplicationException noSuchRule() {
        return Problem.raise(404, "there is no such rule");
    }

    private RuleEvent usable(RuleEvent event) {
        vetting.objection(event).ifPresent(reason -> {
            throw Problem.raise(event.retraction() != null ? 410 : 409, reason);
        });
        return event;
    }

    private RuleView view(RuleEvent event) {
        return RuleView.of(event, vetting.standing(event));
    }

    private Page<RuleView> page(RuleQuery query, String after, int limit) {
        Rules.Filter filter = query.filter(vetting.requiresAlive2());
        return Page.of(
                limit,
                count -> rules.page(filter, after, count).stream()
                        .map(this::view)
                        .toList(),
                view -> filter.cursor(view.event()));
    }

    private static Response download(Object content, String name) {
        return Response.ok(content)
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .build();
    }
}
