package dev.foldsmith.control;

import dev.foldsmith.cli.Foldsmith;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "up",
        description =
                "Starts Kafka, MongoDB and the six services on loopback, without Docker. Their data outlasts 'down'.",
        footer = {"  foldsmith up", "  FOLDSMITH_ORCHESTRATOR_REUSE=false foldsmith up"})
final class UpCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Option(names = "--any-ports", description = "Don't prefer the ports 8080, 9092 and 27017.")
    private boolean anyPorts;

    @Override
    public Integer call() throws IOException {
        Stack stack = Control.localStack();
        app.err().println("foldsmith: starting Kafka, MongoDB and the services");
        stack.up(!anyPorts, Map.of());
        for (Service service : Service.values()) {
            line(service.label(), stack.address(service.label()));
        }
        line(Stack.BROKER, stack.broker());
        line(Stack.DATABASE, stack.database());
        line("data and logs", stack.folder());
        return 0;
    }

    private void line(String name, Object address) {
        app.print("%-15s %s%n".formatted(name, address));
    }
}
