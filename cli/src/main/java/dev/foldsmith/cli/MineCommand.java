package dev.foldsmith.cli;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.mine.Census;
import dev.foldsmith.mine.Group;
import dev.foldsmith.mine.Journal;
import dev.foldsmith.mine.LocalProspecting;
import dev.foldsmith.mine.Miner;
import dev.foldsmith.mine.Novelty;
import dev.foldsmith.mine.Pool;
import dev.foldsmith.mine.Prospecting;
import dev.foldsmith.mine.Ranked;
import dev.foldsmith.mine.Survey;
import dev.foldsmith.mine.Tree;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verifier;
import dev.foldsmith.worker.Proposer;
import dev.foldsmith.workflow.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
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
        name = "mine",
        description =
                "Finds the folds that LLVM misses in optimized IR, and ranks them as proved rules with their sites.",
        footer = {
            "  foldsmith mine --out mined tree/",
            "  foldsmith mine --out mined --budget 60 build/compile_commands.json",
            "  foldsmith mine --on-services --out mined tree/"
        })
public class MineCommand implements Callable<Integer> {
    private static final int MAX_BUDGET_SECONDS = 1_000_000;

    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "A module, a folder whose .ll and .bc files are read at any depth, or a compile_commands.json.")
    private List<Path> paths = List.of();

    @Mixin
    private Format format = new Format();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write the rules and report.html to DIR, and resume from what is there.")
    private @Nullable Path out;

    @Option(
            names = "--budget",
            paramLabel = "SECONDS",
            description = "The time for the searches, after which no further one starts. Default: 480.")
    private double budget = 480;

    @Mixin
    private ProverOption prover = new ProverOption();

    @Mixin
    private ModelFlags model = new ModelFlags();

    @Mixin
    private Batch batch = new Batch();

    @Override
    public Integer call() throws IOException {
        CommandLine call = spec.commandLine();
        if (!(budget > 0 && budget <= MAX_BUDGET_SECONDS)) {
            throw new ParameterException(
                    call, "--budget must be above 0 and at most " + MAX_BUDGET_SECONDS + " seconds");
        }

        Toolchain tools = app.tools();
        if (tools.find(Tool.OPT).isEmpty()) {
            throw new Failure("mine needs LLVM's opt to tell which folds are new, and it was not found");
        }
        Options options = model.addTo(
                new Options(
                        Options.DEFAULT.budgetMillis(),
                        prover.available(tools, call),
                        Options.Proposing.AUTO,
                        CostOptions.DEFAULT,
                        false),
                call);
        Proposer proposer = model.proposer(options, call);

        Verifier verifier = new Prover(tools);
        Novelty novelty = new Novelty(tools, options.cost());
        try (ProgressLine progress = new ProgressLine(app.err(), ProgressLine.isWanted())) {
            Consumer<String> warn =
                    problem -> progress.aside(() -> app.err().println(OutcomeText.printable("foldsmith: " + problem)));
            paths.forEach(path -> Sources.existing(path, call));
            MinedFolder folder = out == null ? null : new MinedFolder(out);
            List<Tree.Member> modules = new MinedModules(tools, call, pool(call), warn)
                    .of(paths, folder, file -> progress.show("compiling", name(file)));
            progress.finish("compiling");

            Tree tree = new Tree(modules, file -> ModuleText.open(file, app), warn);
            List<Group> groups = Census.of(tree, module -> progress.show("cutting", name(module.file())));
            progress.finish("cutting");

            Prospecting prospecting = new LocalProspecting(
                    tools, options.cost(), new MiningAdvisers(proposer, options.model(), warn), pool(call), warn);
            Journal journal = new Journal(folder == null ? null : folder.journal(), options);
            Miner.Status mined = new Miner(prospecting(prospecting, warn), novelty, verifier, options, journal)
                    .mine(
                            groups,
                            Deadline.in((long) Math.ceil(budget * 1000)),
                            status -> progress.show(
                                    "searching",
                                    "%d graphs left, %d folds"
                                            .formatted(
                                                    status.open(),
                                                    status.folds().size())));
            progress.finish("searching");

            List<Ranked> findings = new Survey(novelty, verifier)
                    .rank(mined.folds(), tree, module -> progress.show("ranking", name(module.file())));
            progress.finish("ranking");
            progress.aside(() -> report(findings, folder, summary(findings, tree, groups, mined.open())));
            found(findings, paths);
            return tree.size() > 0 ? 0 : 1;
        }
    }

    /** Who searches and generalizes. The services' client puts them in the place of this process. */
    protected Prospecting prospecting(Prospecting local, Consumer<String> warn) throws IOException {
        return local;
    }

    /** Follows the report on these paths. */
    protected void found(List<Ranked> findings, List<Path> mined) throws IOException {}

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    private Pool pool(CommandLine call) {
        return new Pool() {
            @Override
            public <T, R> List<R> map(List<T> items, java.util.function.Function<T, R> work) {
                List<R> results = new ArrayList<>();
                batch.run(call, items.stream(), work, results::add);
                return results;
            }
        };
    }

    private String summary(List<Ranked> findings, Tree tree, List<Group> groups, int open) {
        String end = open == 0
                ? "Every search was made."
                : "Not yet searched: %s.".formatted(Ranked.counted(open, "graph"))
                        + (out == null ? "" : " The same command goes on from here.");
        return "%s from %s in %s. %s"
                .formatted(
                        Ranked.counted(findings.size(), "finding"),
                        Ranked.counted(groups.size(), "shape"),
                        Ranked.counted(tree.size(), "module"),
                        end);
    }

    private void report(List<Ranked> findings, @Nullable MinedFolder folder, String summary) {
        if (folder != null) {
            folder.write(findings, summary);
        }
        for (Ranked finding : findings) {
            String file = folder == null ? "" : folder.ruleFile(finding).toString();
            app.print(format.isJson() ? Mined.json(finding, file) : Mined.text(finding, file));
        }
        app.err().println(summary);
    }
}
