package dev.foldsmith.cli;

import dev.foldsmith.export.Exporter;
import dev.foldsmith.export.Patch;
import dev.foldsmith.export.PatchReach;
import dev.foldsmith.export.PullRequest;
import dev.foldsmith.host.HostModule;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description =
                "Prints rules as a patch for LLVM, its description, a proof, C++, a lit test, a pass plugin or a comment.",
        footer = {
            "  foldsmith export rules/clamp.rule --as patch --llvm ~/llvm-project",
            "  foldsmith export rules/clamp.rule --as markdown",
            "  foldsmith export rules --as plugin > plugin.cpp && foldsmith export rules --as lit > folds.ll"
        })
final class ExportCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--as",
            required = true,
            paramLabel = "FORMAT",
            description = "patch, description, alive2, cpp, lit, plugin or markdown.")
    private dev.foldsmith.export.Format format;

    @Parameters(
            arity = "1..*",
            paramLabel = "RULE",
            description = "A rule file, a folder of .rule files, or - for standard input.")
    private List<Path> paths = List.of();

    @Option(
            names = "--llvm",
            paramLabel = "DIR",
            description = "For a patch: the root of LLVM's sources, which are only read.")
    private @Nullable Path llvm;

    @Option(
            names = "--part",
            paramLabel = "all|tests|change",
            description = "For a patch: the tests with today's output, or the change that follows them. Default: all.")
    private Patch.Part part = Patch.Part.ALL;

    @Option(
            names = "--sites",
            paramLabel = "PATH",
            description = "For a description: a module, or a folder of them, in which to look for real sites.")
    private List<Path> sites = List.of();

    private boolean whole = true;

    /** A rule that is wrong, or has no such form, is named on standard error, and the others are printed. */
    @Override
    public Integer call() throws IOException {
        boolean patches = format == dev.foldsmith.export.Format.PATCH;
        boolean describes = format == dev.foldsmith.export.Format.DESCRIPTION;
        if (patches != (llvm != null) || (!patches && part != Patch.Part.ALL) || (!describes && !sites.isEmpty())) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--as patch needs --llvm DIR; --llvm and --part are for it alone, and --sites for --as description");
        }
        Map<Path, Family> given = RuleFolder.read(paths, app.in(), spec.commandLine());
        if (given.isEmpty()) {
            throw new ParameterException(spec.commandLine(), paths.getFirst() + ": the folder has no .rule files");
        }
        RuleSet rules = new RuleSet(given, app);
        Map<Path, Family> proved = rules.proved();
        whole = RuleSet.members(proved).size() == RuleSet.members(given).size();
        Map<Path, Family> families = printable(proved, rules);
        Exporter exporter = new Exporter(app.tools());
        try {
            if (llvm != null) {
                app.print(
                        exporter.patch(requests(families, exporter), Sources.existing(llvm, spec.commandLine()), part));
            } else if (describes) {
                for (PullRequest request : requests(families, exporter)) {
                    app.print(exporter.describe(
                            request, sites.isEmpty() ? Optional.empty() : Optional.of(sitesOf(request))));
                }
            } else if (!families.isEmpty()) {
                app.print(exporter.export(List.copyOf(families.values()), format));
            }
        } catch (Refusal refusal) {
            throw new Failure(refusal.reason());
        }
        return whole ? 0 : 1;
    }

    private void tell(String subject, String message) {
        app.err().println(OutcomeText.printable("foldsmith: " + subject + ": " + message));
    }

    private Map<Path, Family> printable(Map<Path, Family> families, RuleSet rules) {
        Map<Path, Family> printable = new LinkedHashMap<>();
        families.forEach((file, family) -> {
            List<Rule> members = new ArrayList<>();
            for (Rule rule : family.members()) {
                Optional<String> obstacle = format.needsCpp() ? Exporter.obstacle(rule) : Optional.empty();
                if (obstacle.isPresent()) {
                    tell(rules.title(file, rule), obstacle.get());
                    whole = false;
                } else {
                    members.add(rule);
                }
            }
            if (!members.isEmpty()) {
                printable.put(file, new Family(members));
            }
        });
        return printable;
    }

    /** A family that is given twice goes in once. */
    private List<PullRequest> requests(Map<Path, Family> families, Exporter exporter) {
        List<PullRequest> requests = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        families.forEach((file, family) -> {
            try {
                if (seen.add(family.lead().id())) {
                    requests.add(exporter.pullRequest(family));
                    requests.getLast().omissions().forEach(omission -> tell(file.toString(), "left out " + omission));
                }
            } catch (Refusal refusal) {
                tell(file.toString(), refusal.reason());
                whole = false;
            }
        });
        return requests;
    }

    private List<String> sitesOf(PullRequest request) throws IOException {
        Rewriter rewriter = PatchReach.rewriter(request.rules(), app.prover());
        List<String> found = new ArrayList<>();
        for (Path path : sites) {
            for (Path module : ModuleText.under(path, spec.commandLine())) {
                try {
                    rewriter.matches(new HostModule(ModuleText.open(module, app))).stream()
                            .map(match -> module + ":" + match.line() + " in @" + match.function())
                            .distinct()
                            .forEach(found::add);
                } catch (Refusal refusal) {
                    tell(module.toString(), refusal.reason());
                    whole = false;
                }
            }
        }
        return found;
    }
}
