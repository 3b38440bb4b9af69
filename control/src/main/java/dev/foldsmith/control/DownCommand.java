package dev.foldsmith.control;

import dev.foldsmith.cli.Foldsmith;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(name = "down", description = "Stops what 'up' started, and keeps its data.", footer = "  foldsmith down")
final class DownCommand implements Callable<Integer> {
    @ParentCommand
    private Foldsmith app;

    @Override
    public Integer call() throws IOException {
        List<String> stopped = Control.localStack().down();
        app.print(stopped.isEmpty() ? "nothing was running\n" : "stopped " + String.join(", ", stopped) + "\n");
        return 0;
    }
}
