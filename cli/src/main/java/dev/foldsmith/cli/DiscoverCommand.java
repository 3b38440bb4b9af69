package dev.foldsmith.cli;

import dev.foldsmith.cost.Profitability;
import dev.foldsmith.discover.Discovery;
import dev.foldsmith.discover.Finding;
import dev.foldsmith.discover.Method;
import dev.foldsmith.discover.Subject;
import dev.foldsmith.export.InstalledOpt;
import dev.foldsmith.input.Instance;
import dev.foldsmith.input.InstanceReader;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Proposer;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "discover",
        description = "Finds a cheaper target for each source that has none, and prints the proved pairs as IR.",
        footer = {
            "  foldsmith discover examples/sources/lowest-bit.ll",
            "  foldsmith discover --generalize --out rules examples/sources",
            "  foldsmith discover --graphs 500 --search 2 module.ll"
        })
final class DiscoverCommand implements Callable<Integer> {
    private static final int MAX_SEARCH_SECONDS = 3600;

    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A file with @src functions or a whole module, a folder of files, or - for standard input.")
    private List<Path> paths = List.of();

    @Mixin
    private Format format = new Format();

    @Option(
            names = "--search",
            paramLabel = "SECONDS",
            description = "The most time for each source's searches, which also sets how much they try. Default: 10.")
    private double seconds = Discovery.DEFAULT_MILLIS / 1000.0;

    @Option(
            names = "--method",
            split = ",",
            paramLabel = "synthesis|stochastic|model",
            description = "The ways to try. Default: all, the model where one is named.")
    private @Nullable List<Method> methods;

    @Option(
            names = "--graphs",
            paramLabel = "N",
            description = "How many of a module's expression graphs to try. Default: ${DEFAULT-VALUE}.")
    private int graphs = Subject.DEFAULT_GRAPHS;

    @Option(names = "--generalize", description = "Go on from each pair to its rule, and print that.")
    private boolean generalize;

    @Option(names = "--out", paramLabel = "DIR", description = "With --generalize, write each rule to DIR.")
    private @Nullable Path out;

    @Option(
            names = "--compare",
            description =
                    "Take the integer pairs, hide their targets, and count on standard error how often one as cheap is found.")
    private boolean compare;

    @Mixin
    private JobOptions job = new JobOptions();

    @Mixin
    private ModelFlags model = new ModelFlags();

    @Mixin
    private Batch batch = new Batch();

    private final Set<String> declared = new HashSet<>();
    private int discoveries;

    /** A target, and its rule where that was asked for. */
    private record Answer(Discovered discovered, @Nullable Result generalized) {}

    @Override
    public Integer call() throws IOException {
        CommandLine call = spec.commandLine();
        Options options = model.addTo(job.available(app.tools(), call), call);
        Proposer proposer = model.proposer(options, call);
        Workers workers = new Workers(app.tools(), proposer);
        Discoverer discoverer =
                new Discoverer(app.tools(), workers.prover(options.verifier()), plan(options, call), options, proposer);
        LocalRun workflow = new LocalRun(workers);
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            files.addAll(Sources.files(Sources.existing(path, call)));
        }
        if (files.stream().anyMatch(AssemblyFiles::hasExtension)) {
            return inAssembly(files, workflow, options, call);
        }
        Comparison comparison = new Comparison(new Profitability(app.tools()), options.cost());
        List<Subject> subjects = subjects(call);
        RuleFolder folder = out == null ? null : new RuleFolder(out);
        try (ProgressLine progress = new ProgressLine(app.err(), ProgressLine.isWanted())) {
            int status = batch.run(
                    call,
                    subjects.stream(),
                    subject -> {
                        progress.show(Inputs.title(subject.instance()), "discover");
                        Discovered discovered = discoverer.discover(subject);
                        progress.finish(Inputs.title(subject.instance()));
                        Finding.Found found = discovered.found();
                        Instance given = subject.instance();
                        return new Answer(
                                discovered,
                                generalize && found != null
                                        ? Generalizer.generalize(
                                                new Instance.Read(
                                                        given.source(), given.suffix(), found.pair(), given.notes()),
                                                workflow,
                                                options,
                                                progress)
                                        : null);
                    },
                    answer -> {
                        discoveries += answer.discovered().found() == null ? 0 : 1;
                        progress.aside(() -> app.print(print(answer, folder, subjects.size() > 1)));
                        if (compare) {
                            comparison.add(answer.discovered());
                        }
                        return answer.generalized() == null
                                ? answer.discovered().isSuccess()
                                : answer.generalized().outcome().status().hasRule();
                    });
            app.err()
                    .print(
                            compare
                                    ? comparison.toString()
                                    : "sources tried: %d, with a target: %d%n".formatted(subjects.size(), discoveries));
            return status;
        }
    }

    private int inAssembly(List<Path> files, LocalRun workflow, Options options, CommandLine call) throws IOException {
        if (compare || !files.stream().allMatch(AssemblyFiles::hasExtension)) {
            throw new ParameterException(call, ".s files go neither with other files nor with --compare");
        }
        AssemblyDiscovery search = new AssemblyDiscovery(
                app, new Profitability(app.tools()), options.cost(), (long) Math.ceil(seconds * 1000));
        RuleFolder folder = out == null ? null : new RuleFolder(out);
        return batch.run(call, files.stream(), search::discover, report -> {
            Instance pair = report.instance().filter(_ -> generalize).orElse(null);
            if (pair == null) {
                app.print(format.isJson() ? report.json() : report.text());
                return report.found() != null;
            }
            Result result = Generalizer.generalize(pair, workflow, options, new ProgressLine(app.err(), false));
            String file = folder == null ? "" : folder.write(result);
            app.print(
                    format.isJson()
                            ? OutcomeJson.print(result, file)
                            : OutcomeText.print(result, file, new InstalledOpt(app.tools())));
            return result.outcome().status().hasRule();
        });
    }

    private Discovery.Plan plan(Options options, CommandLine call) {
        if (!(seconds > 0 && seconds <= MAX_SEARCH_SECONDS)) {
            throw new ParameterException(
                    call, "--search must be above 0 and at most " + MAX_SEARCH_SECONDS + " seconds");
        } else if (graphs < 1) {
            throw new ParameterException(call, "--graphs must be positive");
        } else if (out != null && !generalize) {
            throw new ParameterException(call, "--out goes with --generalize");
        } else if (methods != null
                && methods.contains(Method.MODEL)
                && !options.model().isNamed()) {
            throw new ParameterException(call, "--method model needs --llm-url and --llm-model");
        }
        return new Discovery.Plan(
                methods == null ? EnumSet.allOf(Method.class) : Set.copyOf(methods),
                (long) Math.ceil(seconds * 1000),
                options.cost());
    }

    private List<Subject> subjects(CommandLine call) throws IOException {
        List<Subject> subjects = new ArrayList<>();
        InstanceReader reader = InstanceReader.compiling(app.tools());
        for (Path path : paths) {
            List<Path> files = Sources.files(Sources.existing(path, call));
            if (files.isEmpty()) {
                throw new ParameterException(call, path + ": the folder has no files");
            }
            for (Path file : files) {
                subjects.addAll(subjects(file, reader));
            }
        }
        return subjects;
    }

    private List<Subject> subjects(Path file, InstanceReader reader) {
        String name = file.toString();

        try {
            byte[] bytes = ModuleText.bytes(file, app);
            return compare
                    ? reader.read(name, bytes).stream()
                            .filter(Subject::isIntegerCode)
                            .map(instance -> new Subject(instance, 0))
                            .toList()
                    : Subject.of(name, reader.sources(name, bytes), () -> ModuleText.of(bytes, app), graphs);
        } catch (Refusal refusal) {
            return List.of(Subject.refused(name, refusal));
        } catch (IOException e) {
            return List.of(Subject.refused(name, Refusal.malformed(0, "cannot read " + Failure.describe(e))));
        }
    }

    /** The pairs make one module together, so their names differ and each intrinsic is declared once. */
    private String print(Answer answer, @Nullable RuleFolder folder, boolean several) {
        Result result = answer.generalized();
        if (result != null) {
            String file = folder == null ? "" : folder.write(result);
            return format.isJson()
                    ? OutcomeJson.print(result, file)
                    : OutcomeText.print(result, file, new InstalledOpt(app.tools()));
        } else if (format.isJson()) {
            return answer.discovered().json();
        }
        return answer.discovered()
                .ir(several ? "_" + discoveries : "")
                .lines()
                .filter(line -> !line.startsWith("declare ") || declared.add(line))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }
}
