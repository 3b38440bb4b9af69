package dev.foldsmith.cli;

import dev.foldsmith.export.Exporter;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Prints rules as a proof, C++ for InstCombine, a lit test, a pass plugin or a comment.",
        footer = {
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
            paramLabel = "alive2|cpp|lit|plugin|markdown",
            description = "What to print.")
    private dev.foldsmith.export.Format format;

    @Parameters(
            arity = "1..*",
            paramLabel = "RULE",
            description = "A rule file, a folder of .rule files, or - for standard input.")
    private List<Path> paths = List.of();

    /** A rule that is wrong, or has no such form, is named on standard error, and the others are printed. */
    @Override
    public Integer call() throws IOException {
        List<Rule> rules = new ArrayList<>();
        Map<Path, Family> given = RuleFolder.read(paths, app.in(), spec.commandLine());
        if (given.isEmpty()) {
            throw new ParameterException(spec.commandLine(), paths.getFirst() + ": the folder has no .rule files");
        }
        new RuleSet(given, app).proved().forEach((file, family) -> {
            for (int i = 0; i < family.members().size(); i++) {
                Rule rule = family.members().get(i);
                Optional<String> obstacle = format.needsCpp() ? Exporter.obstacle(rule) : Optional.empty();
                if (obstacle.isPresent()) {
                    app.err()
                            .println(OutcomeText.printable(
                                    "foldsmith: " + RuleSet.title(file, family, i) + ": " + obstacle.get()));
                } else {
                    rules.add(rule);
                }
            }
        });
        try {
            app.print(rules.isEmpty() ? "" : new Exporter(app.tools()).export(rules, format));
        } catch (Refusal refusal) {
            throw new Failure(refusal.reason());
        }
        return rules.size() == RuleSet.members(given).size() ? 0 : 1;
    }
}
