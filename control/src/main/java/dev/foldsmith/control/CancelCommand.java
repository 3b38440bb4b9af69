package dev.foldsmith.control;

import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.cli.Format;
import dev.foldsmith.contracts.Cancelled;
import dev.foldsmith.contracts.Events;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "cancel",
        description =
                "Cancels jobs, submissions or batches. Each open pair gets the outcome 'cancelled'." + Api.TOKEN_NOTE,
        footer = {"  foldsmith submit --batch nightly reports/ && foldsmith cancel nightly"})
final class CancelCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Parameters(arity = "1..*", paramLabel = "ID", description = "A submission's id, a batch's name or a job's id.")
    private List<String> ids = List.of();

    @Mixin
    private Api api = new Api();

    @Mixin
    private Format format = new Format();

    @Override
    public Integer call() throws IOException {
        for (String id : ids) {
            String path = Api.encode(id) + "/cancellation";
            Api.Answer answer = api.post("submissions/" + path, "");
            Cancelled cancelled = answer.status() == 404
                    ? api.post("jobs/" + path, "").read(Cancelled.class, id + " names no submission or batch, and ")
                    : answer.read(Cancelled.class, id + ": ");
            app.print(
                    format.isJson()
                            ? Events.write(cancelled) + "\n"
                            : EventText.lines(id + ": cancelled " + cancelled.pairs()
                                    + (cancelled.pairs() == 1 ? " pair" : " pairs")));
        }
        return 0;
    }
}
