package dev.foldsmith.service.orchestrator.api;

import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.export.Exporter;
import dev.foldsmith.export.Format;
import dev.foldsmith.export.Patch;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Family;
import dev.foldsmith.tool.Toolchain;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;

/** Stored rules as a proof, C++, a lit test, a pass plugin or a comment. */
@Path("/api/exports/{format}")
public final class ExportResource {
    private static final int MAX_RULES = 100;

    /** Longer than a few exports take, and shorter than a client waits. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final String FILE = "file";

    private final RuleResource rules;
    private final JobResource jobs;
    /** The root of LLVM's sources, which is only read. */
    private final Optional<String> llvm;

    private final Exporter exporter = new Exporter(Toolchain.discover());
    /** An export may run opt and small solver queries, which must not crowd out the workflow. */
    private final Semaphore slots = new Semaphore(4, true);

    ExportResource(
            RuleResource rules,
            JobResource jobs,
            @ConfigProperty(name = "foldsmith.llvm-sources") Optional<String> llvm) {
        this.llvm = llvm;
        this.rules = rules;
        this.jobs = jobs;
    }

    private static List<String> formats() {
        return Stream.concat(Stream.of(Format.values()).map(Format::keyword), Stream.of(FILE))
                .toList();
    }

    @GET
    @Produces("text/plain;charset=UTF-8")
    @Operation(summary = "Rules in one of the formats of 'foldsmith export', or one rule's file")
    public String export(
            @Parameter(description = "alive2, cpp, lit, plugin, markdown, patch, description or file")
                    @PathParam("format")
                    String keyword,
            @Parameter(description = "A stored rule's id; may be repeated") @QueryParam("rule") List<String> ruleIds,
            @Parameter(description = "A job's id, for the rule that it shows; may be repeated") @QueryParam("job")
                    List<String> jobIds)
            throws InterruptedException {
        int count = ruleIds.size() + jobIds.size();
        int most = keyword.equals(FILE) ? 1 : MAX_RULES;
        if (!formats().contains(keyword)) {
            throw Problem.raise(404, "the formats are " + String.join(", ", formats()));
        } else if (count == 0 || count > most) {
            throw Problem.raise(400, "name at least one rule and at most " + most + ", each as rule=ID or job=ID");
        }
        List<String> files = Stream.concat(
                        ruleIds.stream().map(id -> rules.standing(id).rule()),
                        jobIds.stream().map(jobs::rule))
                .map(ProvedRule::file)
                .toList();
        return keyword.equals(FILE)
                ? files.getFirst()
                : export(files, Format.named(keyword).orElseThrow());
    }

    private String export(List<String> files, Format format) throws InterruptedException {
        if (!slots.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
            throw Problem.raise(429, "other exports are under way: try again in a moment");
        }
        try {
            List<Family> chosen = files.stream().map(Family::parse).toList();
            return format == Format.PATCH && llvm.isPresent()
                    ? exporter.patch(
                            chosen.stream()
                                    .distinct()
                                    .map(exporter::pullRequest)
                                    .toList(),
                            java.nio.file.Path.of(llvm.get()),
                            Patch.Part.ALL)
                    : exporter.export(chosen, format);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (Refusal refusal) {
            throw Problem.raise(422, withoutServersPath(refusal.reason()));
        } finally {
            slots.release();
        }
    }

    private String withoutServersPath(String reason) {
        return llvm.map(root -> reason.replace(java.nio.file.Path.of(root).toString(), "FOLDSMITH_LLVM_SOURCES"))
                .orElse(reason);
    }
}
