package dev.foldsmith.service.orchestrator.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.Sources;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** The stored rules. */
@Path("/api/rules")
@Produces(MediaType.APPLICATION_JSON)
public final class RuleResource {
    private final Rules rules;
    private final Sources sources;

    RuleResource(Rules rules, Sources sources) {
        this.rules = rules;
        this.sources = sources;
    }

    @GET
    @Operation(summary = "The latest revision of each rule, in the order of their ids")
    public Page<RuleEvent> list(
            @BeanParam RuleQuery query,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @DefaultValue("50") String limit) {
        return page(query.filter(), requireNonNullElse(after, ""), Page.limit(limit));
    }

    @GET
    @Path("archive")
    @Produces("application/zip")
    @Operation(summary = "The rules that stand, as .rule files in a ZIP archive")
    public Response archive(@BeanParam RuleQuery query) {
        if (query.retracted()) {
            throw Problem.raise(400, "retracted rules are not exported");
        }
        Page<RuleEvent> first = page(query.filter(), "", Page.MAX_LIMIT);
        StreamingOutput archive = output -> {
            ZipOutputStream zip = new ZipOutputStream(output);
            for (Page<RuleEvent> page = first; page != null; ) {
                for (RuleEvent event : page.items()) {
                    zip.putNextEntry(new ZipEntry(event.rule().id() + ".rule"));
                    zip.write(event.rule().file().getBytes(UTF_8));
                }
                page = page.next() == null ? null : page(query.filter(), page.next(), Page.MAX_LIMIT);
            }
            zip.finish();
        };
        return download(archive, "rules.zip");
    }

    @GET
    @Path("{id}")
    @Operation(summary = "A rule's latest revision")
    public RuleEvent rule(@PathParam("id") String id) {
        return rules.find(id)
                .orElseThrow(() -> Problem.raise(404, "there is no such rule"))
                .event();
    }

    @GET
    @Path("{id}/file")
    @Produces("text/plain;charset=UTF-8")
    @Operation(summary = "A rule as a .rule file")
    public Response file(@PathParam("id") String id) {
        RuleEvent event = standing(id);
        return download(event.rule().file(), event.rule().id() + ".rule");
    }

    /** A retracted rule is given out in no form that could be applied. */
    RuleEvent standing(String id) {
        RuleEvent event = rule(id);
        if (event.retraction() != null) {
            throw Problem.raise(410, "the rule was retracted: " + event.retraction());
        }
        return event;
    }

    @GET
    @Path("{id}/sources")
    @Operation(summary = "The instances that a rule answered")
    public Page<Sources.Source> sources(
            @PathParam("id") String id,
            @QueryParam("after") @Nullable String after,
            @QueryParam("limit") @DefaultValue("50") String limit) {
        String rule = rule(id).rule().id();
        return Page.of(
                Page.limit(limit),
                count -> sources.page(rule, requireNonNullElse(after, ""), count),
                Sources.Source::cursor);
    }

    private Page<RuleEvent> page(Rules.Filter filter, String after, int limit) {
        return Page.of(
                limit,
                count -> rules.page(filter, after, count),
                event -> event.rule().id());
    }

    private static Response download(Object content, String name) {
        return Response.ok(content)
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .build();
    }
}
