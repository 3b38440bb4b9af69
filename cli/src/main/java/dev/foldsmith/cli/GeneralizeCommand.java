package dev.foldsmith.cli;

import dev.foldsmith.export.InstalledOpt;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "generalize",
        description = "Finds the most general rule for each pair that is proved sound and measured profitable.",
        footer = {
            "  foldsmith generalize examples/clamp.ll",
            "  foldsmith generalize before.ll after.ll",
            "  foldsmith generalize --format json --out rules --budget 10 reports/",
            "  foldsmith generalize --target aarch64 --profit strict - < issue.md"
        })
final class GeneralizeCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Mixin
    private Format format = new Format();

    @Option(names = "--out", paramLabel = "DIR", description = "Write each rule to DIR/<the input's stem>.rule.")
    private @Nullable Path out;

    @Mixin
    private Generalizer generalizer = new Generalizer();

    @Override
    public Integer call() throws IOException {
        RuleFolder folder = out == null ? null : new RuleFolder(out);
        return generalizer.run(app, spec.commandLine(), result -> {
            String file = folder == null ? "" : folder.write(result);
            app.print(
                    format.isJson()
                            ? OutcomeJson.print(result, file)
                            : OutcomeText.print(result, file, new InstalledOpt(app.tools())));
        });
    }
}
