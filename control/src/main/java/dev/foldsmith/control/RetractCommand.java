package dev.foldsmith.control;

import dev.foldsmith.cli.Failure;
import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.cli.Format;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Retraction;
import dev.foldsmith.contracts.RuleEvent;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "retract",
        description = "Retracts a stored rule for good." + Api.TOKEN_NOTE,
        footer = {"  foldsmith retract 61cd8d685944c4d1793b --reason 'slower on our cores'"})
final class RetractCommand implements Callable<Integer> {
    private static final String FAILING = "the rule was not retracted: ";

    @ParentCommand
    private Foldsmith app;

    @Parameters(paramLabel = "ID", description = "The rule's id, as 'rules' prints it.")
    private String id = "";

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why. It is published.")
    private String reason = "";

    @Mixin
    private Api api = new Api();

    @Mixin
    private Format format = new Format();

    @Override
    public Integer call() throws IOException {
        RuleEvent event = api.post(
                        "rules/" + Api.encode(id.strip()) + "/retraction", Events.write(new Retraction(reason)))
                .read(RuleEvent.class, FAILING);
        if (event.rule() == null || event.retraction() == null) {
            throw new Failure(FAILING + "the server is no orchestrator");
        }
        app.print(format.isJson() ? Events.write(event) + "\n" : EventText.of(event));
        return 0;
    }
}
