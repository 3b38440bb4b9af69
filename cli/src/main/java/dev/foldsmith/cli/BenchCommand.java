package dev.foldsmith.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "bench",
        description =
                "Generalizes a set of pairs, and prints success by domain, each strategy's contribution, and where the time went.",
        footer = "  foldsmith bench --jobs 1 --proposer search --verifier builtin examples")
final class BenchCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Spec
    private CommandSpec spec;

    @Mixin
    private Generalizer generalizer = new Generalizer();

    @Override
    public Integer call() throws IOException {
        Tally tally = new Tally();
        int status = generalizer.run(app, spec.commandLine(), tally::add);
        app.print(tally.tables());
        return status;
    }
}
