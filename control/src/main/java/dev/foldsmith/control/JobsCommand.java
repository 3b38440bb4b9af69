package dev.foldsmith.control;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.cli.Format;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.JobEntry;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "jobs",
        description = "Lists the submitted pairs and their jobs, the newest first." + Api.TOKEN_NOTE,
        footer = {"  foldsmith jobs --status running", "  foldsmith jobs --submission nightly --limit 1000"})
final class JobsCommand implements Callable<Integer> {
    /** The largest page that the API gives. */
    private static final int PAGE = 500;

    @ParentCommand
    private Foldsmith app;

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "Only those that are queued, running or cancelled, or ended with this status.")
    private String status = "";

    @Option(names = "--submission", paramLabel = "ID", description = "Only those of this submission or batch.")
    private String submission = "";

    @Option(names = "--name", paramLabel = "TEXT", description = "Only those whose names hold the text.")
    private String name = "";

    @Option(names = "--limit", paramLabel = "N", description = "The most to list. Default: ${DEFAULT-VALUE}.")
    private int limit = 50;

    @Mixin
    private Api api = new Api();

    @Mixin
    private Format format = new Format();

    record Page(List<JobEntry> items, @Nullable String next) {}

    @Override
    public Integer call() throws IOException {
        String query = Map.of("status", status, "submission", submission, "q", name).entrySet().stream()
                .filter(filter -> !filter.getValue().isEmpty())
                .map(filter -> "&" + filter.getKey() + "=" + Api.encode(filter.getValue()))
                .collect(joining());
        String after = "";
        int left = limit;
        do {
            Page page = api.get("jobs?limit=" + Math.min(left, PAGE) + "&after=" + Api.encode(after) + query)
                    .read(Page.class, "");
            page.items()
                    .forEach(entry -> app.print(format.isJson() ? Events.write(entry) + "\n" : EventText.of(entry)));
            left -= page.items().size();
            after = page.next();
        } while (after != null && left > 0);
        if (after != null) {
            app.err().println("foldsmith: there are more: raise --limit");
        }
        return 0;
    }
}
