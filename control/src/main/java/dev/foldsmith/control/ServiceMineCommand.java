package dev.foldsmith.control;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.cli.MineCommand;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Sites;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.mine.Prospecting;
import dev.foldsmith.mine.Ranked;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "mine",
        description =
                "Mines as on one machine, but has the services search and generalize at low priority, and gives their rules the sites."
                        + Api.TOKEN_NOTE,
        footer = {"  foldsmith mine --on-services --out mined tree/"})
final class ServiceMineCommand extends MineCommand {
    @Option(names = "--on-services", required = true, description = "Use the services.")
    boolean onServices;

    @Option(
            names = "--batch",
            paramLabel = "NAME",
            description = "The name under which the jobs are listed and cancelled. Default: a new one.")
    private String batch = "mine-" + UUID.randomUUID();

    @Option(
            names = "--tree",
            paramLabel = "NAME",
            description = "The name under which the sites are stored. Default: the last parts of the paths.")
    private @Nullable String tree;

    @Mixin
    private Connection connection = new Connection();

    @Mixin
    private Api api = new Api();

    private @Nullable Topics topics;

    record Offer() {}

    /** Both the broker and the API must answer before the work begins. */
    @Override
    public Integer call() throws IOException {
        api.get("offer").read(Offer.class, "");
        return connection.use(reached -> {
            reached.consumer(Topic.SEARCH_ANSWERS).close();
            topics = reached;
            return super.call();
        });
    }

    @Override
    protected Prospecting prospecting(Prospecting local, Consumer<String> warn) {
        warn.accept("the jobs are in the batch " + batch);
        return new ServiceProspecting(requireNonNull(topics), batch, local, warn);
    }

    /** A finding that is no more general than its instance is not stored, and one that does not stand takes no sites. */
    @Override
    protected void found(List<Ranked> findings, List<Path> mined) throws IOException {
        String name = tree != null
                ? tree
                : mined.stream()
                        .map(path ->
                                String.valueOf(path.toAbsolutePath().normalize().getFileName()))
                        .distinct()
                        .limit(Sites.MAX_PLACES)
                        .collect(joining(", "));
        for (Ranked finding : findings) {
            List<String> places = finding.places().stream()
                    .limit(Sites.MAX_PLACES)
                    .map(place -> place.file() + ":" + place.line())
                    .toList();
            Api.Answer answer = api.post(
                    "rules/" + finding.fold().family().lead().id() + "/sites",
                    Events.write(new Sites(name, finding.sites(), places)));
            if (!Set.of(404, 409, 410).contains(answer.status())) {
                answer.read(RuleEvent.class, "the sites were not stored: ");
            }
        }
    }
}
