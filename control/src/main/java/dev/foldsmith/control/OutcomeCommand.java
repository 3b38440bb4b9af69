package dev.foldsmith.control;

import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.cli.Format;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "outcome",
        description =
                "Prints the outcomes of a submission or a batch. The exit status is 0 where every pair has a rule."
                        + Api.TOKEN_NOTE,
        footer = {"  foldsmith outcome report-17", "  foldsmith outcome nightly --format json"})
final class OutcomeCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Parameters(paramLabel = "ID", description = "A submission's id, or a batch's name.")
    private String id = "";

    @Mixin
    private Api api = new Api();

    @Mixin
    private Format format = new Format();

    record Answers(
            List<OutcomeEvent> items, int open, @Nullable String next) {}

    @Override
    public Integer call() throws IOException {
        int open = 0;
        boolean failed = false;
        for (String after = ""; after != null; ) {
            Answers page = api.get("submissions/" + Api.encode(id) + "?after=" + Api.encode(after))
                    .read(Answers.class, id + ": ");
            for (OutcomeEvent outcome : page.items()) {
                failed |= outcome.result().rule() == null;
                app.print(format.isJson() ? Events.write(outcome) + "\n" : EventText.of(outcome));
            }
            open += page.open();
            after = page.next();
        }
        if (open > 0) {
            app.err().println("foldsmith: pairs without an outcome so far: " + open);
        }
        return failed || open > 0 ? 1 : 0;
    }
}
