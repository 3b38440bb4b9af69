package dev.foldsmith.cli;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.workflow.Options;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that a job carries. */
public final class JobOptions {
    private static final int MAX_BUDGET_SECONDS = 1_000_000;

    @Option(
            names = "--budget",
            paramLabel = "SECONDS",
            description = "The time for each pair, after which the best rule so far is given. Default: 60.")
    private double budget = Options.DEFAULT.budgetMillis() / 1000.0;

    @Mixin
    private ProverOption prover = new ProverOption();

    @Option(
            names = "--proposer",
            paramLabel = "auto|search|llm",
            description = "Who proposes. With auto, the default, the search does, and then a model where one is named.")
    private Options.Proposing proposer = Options.DEFAULT.proposer();

    @Option(
            names = "--profit",
            paramLabel = "default|strict|ir|off",
            description =
                    "When a rule pays: by default where uOps fall, or tie with no more instructions; if strict, where they fall; if ir, where the IR instructions are no more; if off, always.")
    private CostOptions.Policy profit = CostOptions.DEFAULT.policy();

    @Option(
            names = "--target",
            paramLabel = "x86_64|aarch64",
            description = "The architecture to measure on. Default: x86_64.")
    private String target = CostOptions.DEFAULT.target();

    @Option(
            names = "--cpu",
            paramLabel = "NAME",
            description = "The processor, as llc names it. Default: skylake, or neoverse-v2 for aarch64.")
    private String cpu = CostOptions.DEFAULT.cpu();

    @Option(names = "--all-widths", description = "Give every width the solver time that i8, i16, i32 and i64 get.")
    private boolean allWidths;

    @Option(
            names = "--family",
            paramLabel = "on|off",
            description = "Whether to look for the rule's relatives, such as ne for eq. Default: on.")
    private Switch family = Switch.ON;

    private enum Switch {
        ON,
        OFF
    }

    /** The options of a job that runs elsewhere. */
    public Options chosen(CommandLine call) {
        if (!(budget > 0 && budget <= MAX_BUDGET_SECONDS)) {
            throw new ParameterException(
                    call, "--budget must be above 0 and at most " + MAX_BUDGET_SECONDS + " seconds");
        }
        return new Options(
                        (long) Math.ceil(budget * 1000),
                        prover.chosen(),
                        proposer,
                        new CostOptions(profit, target, cpu),
                        allWidths)
                .withFamily(family == Switch.ON);
    }

    /** The options of a job that runs here, checked against this machine's tools. */
    public Options available(Toolchain tools, CommandLine call) {
        Options options = chosen(call);
        prover.available(tools, call);
        new Profitability(tools).problem(options.cost()).ifPresent(problem -> {
            throw new ParameterException(call, problem);
        });
        return options;
    }
}
