package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.RuleFile;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "recheck",
        description =
                "Proves rules that were edited or are from an earlier release, and saves the proofs in their files.",
        footer = {"  foldsmith recheck rules", "  foldsmith recheck --force rules/clamp.rule"})
final class RecheckCommand implements Callable<Integer> {
    private static final String UP_TO_DATE = "up to date";

    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "RULE", description = "A rule file, or a folder of .rule files.")
    private List<Path> paths = List.of();

    @Option(
            names = "--force",
            description = "Also prove the rules whose proofs are current, as for alive-tv's confirmation.")
    private boolean force;

    @Mixin
    private ProverOption prover = new ProverOption();

    @Mixin
    private Batch batch = new Batch();

    /** What became of one file. */
    private record Report(Path file, boolean proved, String status, List<String> details) {}

    @Override
    public Integer call() throws IOException {
        if (paths.stream().anyMatch(Sources::isStandardInput)) {
            throw new ParameterException(spec.commandLine(), "recheck writes to files, so it takes no standard input");
        }
        Map<Path, byte[]> files = RuleFolder.files(paths, app.in(), spec.commandLine());
        if (files.isEmpty()) {
            throw new ParameterException(spec.commandLine(), paths.getFirst() + ": the folder has no .rule files");
        }
        Options options = RuleSet.recheckOptions(prover.available(app.tools(), spec.commandLine()));
        LocalRun workflow = new LocalRun(new Workers(app.tools()));
        return batch.run(
                spec.commandLine(),
                files.entrySet().stream(),
                file -> recheck(file.getKey(), file.getValue(), workflow, options),
                report -> {
                    app.print(OutcomeText.printable(report.file() + ": " + report.status()
                            + report.details().stream()
                                    .map(line -> "\n  " + line)
                                    .collect(joining()) + "\n"));
                    return report.proved();
                });
    }

    /** A member that gets no proof stays as it is, and so does a file in which none gets one. */
    private Report recheck(Path file, byte[] bytes, LocalRun workflow, Options options) {
        try {
            Family family = RuleFolder.parse(bytes);
            List<Rule> members = new ArrayList<>(family.members());
            List<Report> reports = new ArrayList<>();
            boolean renewed = false;
            for (int i = 0; i < members.size(); i++) {
                if (!force && !members.get(i).evidence().proved().isEmpty()) {
                    reports.add(new Report(file, true, UP_TO_DATE, List.of()));
                    continue;
                }
                Outcome outcome = workflow.recheck(members.get(i), options);
                Rule proved = outcome.rule();
                reports.add(proved == null ? failed(file, outcome) : proved(file, proved, outcome.notes()));
                if (proved != null) {
                    members.set(i, proved);
                    renewed = true;
                }
            }
            if (renewed && !Arrays.equals(bytes, Files.readAllBytes(file))) {
                return new Report(file, false, "not saved", List.of("the file changed while its rule was proved"));
            } else if (renewed) {
                Files.writeString(file, RuleFile.revised(new String(bytes, UTF_8), new Family(members)));
            }
            return reports.size() == 1 ? reports.getFirst() : together(file, reports);
        } catch (Refusal refusal) {
            return failed(file, Outcome.refused(refusal, file.toString()));
        } catch (IOException problem) {
            return new Report(file, false, "not saved", List.of(Failure.describe(problem)));
        }
    }

    private static Report failed(Path file, Outcome outcome) {
        return new Report(file, false, outcome.status().label(), List.of(outcome.reason()));
    }

    private static Report proved(Path file, Rule rule, List<String> notes) {
        List<String> details = new ArrayList<>(notes);
        if (rule.evidence().confirmation() == Evidence.Confirmation.CONFIRMED) {
            details.add("confirmed by alive-tv");
        }
        return new Report(file, true, "proved at " + rule.describeProvedWidths(), details);
    }

    private static Report together(Path file, List<Report> members) {
        List<String> details = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            Report member = members.get(i);
            if (!member.status().equals(UP_TO_DATE)) {
                details.add("member " + (i + 1) + ": " + member.status());
                member.details().forEach(line -> details.add("  " + line));
            }
        }
        long proved = members.stream().filter(Report::proved).count();
        String status = details.isEmpty() ? UP_TO_DATE : proved + " of " + members.size() + " members are proved";
        return new Report(file, proved == members.size(), status, details);
    }
}
