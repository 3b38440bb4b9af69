package dev.foldsmith.service.orchestrator.api;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.export.Exporter;
import dev.foldsmith.export.Format;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.tool.Toolchain;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;

/** Stored rules as a proof, C++, a lit test, a pass plugin or a comment. */
@Path("/api/exports/{format}")
public final class ExportResource {
    private static final int MAX_RULES = 100;

    private final RuleResource rules;
    private final Exporter exporter = new Exporter(Toolchain.discover());

    /** An export may run opt and small solver queries, which must not crowd out the workflow. */
    private final Semaphore slots = new Semaphore(4);

    ExportResource(RuleResource rules) {
        this.rules = rules;
    }

    @GET
    @Produces("text/plain;charset=UTF-8")
    @Operation(summary = "Rules in one of the formats of 'foldsmith export'")
    public String export(
            @Parameter(description = "alive2, cpp, lit, plugin or markdown") @PathParam("format") String keyword,
            @Parameter(description = "A rule's id; may be repeated") @QueryParam("rule") List<String> ids) {
        Format format = Format.named(keyword)
                .orElseThrow(() -> Problem.raise(
                        404,
                        "the formats are "
                                + Stream.of(Format.values())
                                        .map(Format::keyword)
                                        .collect(joining(", "))));
        if (ids.isEmpty() || ids.size() > MAX_RULES) {
            throw Problem.raise(400, "name from 1 to " + MAX_RULES + " rules, each as rule=ID");
        }
        List<Rule> chosen = ids.stream()
                .map(id -> Rule.parse(rules.standing(id).rule().file()))
                .toList();
        if (!slots.tryAcquire()) {
            throw Problem.raise(429, "other exports are under way: try again in a moment");
        }
        try {
            return exporter.export(chosen, format);
        } catch (Refusal refusal) {
            throw Problem.raise(422, refusal.reason());
        } finally {
            slots.release();
        }
    }
}
