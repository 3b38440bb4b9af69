package dev.foldsmith.cli;

import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.HostModule;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Explainer;
import dev.foldsmith.rewrite.Explanation;
import dev.foldsmith.rewrite.Step;
import dev.foldsmith.verify.Prover;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "why",
        description = "Says where each rule fires in each function, or which step of its plan fails there.",
        footer = {"  foldsmith why --rules rules/clamp.rule --function decode module.ll"})
final class WhyCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Mixin
    private RulesOption rulesOption = new RulesOption();

    @Option(names = "--function", paramLabel = "NAME", description = "Only the function of this name.")
    private @Nullable String name;

    @Option(names = "--line", paramLabel = "N", description = "Only matches whose last instruction is on this line.")
    private @Nullable Integer line;

    @Parameters(paramLabel = "MODULE", description = "A file of LLVM IR as text or bitcode, or - for standard input.")
    private Path module;

    private record Member(String title, Explainer explainer) {}

    @Override
    public Integer call() throws IOException {
        Prover prover = app.prover();
        RuleSet given = rulesOption.read(app, spec.commandLine());
        List<List<Member>> families = given.proved().entrySet().stream()
                .map(file -> file.getValue().members().stream()
                        .map(rule -> new Member(given.title(file.getKey(), rule), new Explainer(rule, prover)))
                        .toList())
                .toList();
        SortedMap<Integer, String> reports = new ConcurrentSkipListMap<>();
        try {
            new HostModule(ModuleText.open(Sources.existing(module, spec.commandLine()), app)).forEach(function -> {
                if (isWanted(function)) {
                    reports.put(function.backwards().getLast().line, report(function, families));
                }
            });
        } catch (Refusal refusal) {
            throw new Failure(refusal.describe(module.toString()));
        }
        if (reports.isEmpty()) {
            throw new Failure(OutcomeText.printable(module + ": there is no function" + (name == null ? "" : " " + name)
                    + (line == null ? "" : " with an instruction on line " + line) + " that can be rewritten"));
        }
        reports.values().forEach(app::print);
        return 0;
    }

    private boolean isWanted(HostFunction function) {
        return (name == null || name.equals(function.name) || name.equals("@" + function.name))
                && function.backwards().stream().anyMatch(this::isWanted);
    }

    private boolean isWanted(Statement root) {
        return line == null || root.line == line;
    }

    /** A family is answered for by the member that gets furthest. */
    private String report(HostFunction function, List<List<Member>> families) {
        StringBuilder text = new StringBuilder("@" + function.name + "\n");
        families.forEach(members -> {
            List<Explanation> all = members.stream()
                    .map(member -> member.explainer().explain(function, this::isWanted))
                    .toList();
            Explanation best = Collections.max(
                    all,
                    Comparator.comparingInt(
                            each -> each instanceof Explanation.Fails fails ? fails.progress() : Integer.MAX_VALUE));

            text.append("  ")
                    .append(members.get(all.indexOf(best)).title())
                    .append(": ")
                    .append(describe(best))
                    .append('\n');
        });
        return OutcomeText.printable(text.toString());
    }

    private static String describe(Explanation explanation) {
        return switch (explanation) {
            case Explanation.Fires(List<Integer> lines) ->
                "fires at line " + lines.stream().map(String::valueOf).collect(Collectors.joining(", "));
            case Explanation.Fails(Step step, int at, String detail, int _) ->
                "the step " + step.getClass().getSimpleName() + " fails" + (at == 0 ? "" : " at line " + at) + ": "
                        + step.failure() + (detail.isEmpty() ? "" : " (" + detail + ")");
        };
    }
}
