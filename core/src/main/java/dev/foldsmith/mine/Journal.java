package dev.foldsmith.mine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.foldsmith.rule.Digest;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Workflow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The attempts that are over and the folds that they gave, appended to a file round by round so that a later run resumes.
 * It is a cache: a line that was cut off or edited, or that another release of the search or the verifier wrote, is ignored.
 */
public final class Journal {
    private final @Nullable Path file;
    private final String edition;
    private final Set<String> done = new HashSet<>();
    private final List<Fold> folds = new ArrayList<>();

    private record Round(List<String> done, List<Fold> folds) {}

    /** The seal binds a round to its edition. Like a rule's, it guards against edits and old files, and is no signature. */
    private record Line(String seal, JsonNode round) {}

    /** Without a file, nothing outlasts the run. What was written for another machine or verifier is not taken up. */
    public Journal(@Nullable Path file, Options options) throws IOException {
        this.file = file;
        this.edition = List.of(
                        Workflow.ENGINE_VERSION,
                        Evidence.REVISION,
                        options.verifier(),
                        options.cost().target(),
                        options.cost().cpu())
                .toString();
        if (file != null && Files.exists(file)) {
            new String(Files.readAllBytes(file), UTF_8).lines().forEach(this::resume);
        }
    }

    private String seal(JsonNode round) {
        return Digest.of(edition + round);
    }

    private void resume(String text) {
        try {
            Line line = Codec.mapper().readValue(text, Line.class);
            if (line != null && seal(line.round()).equals(line.seal())) {
                take(Codec.mapper().treeToValue(line.round(), Round.class));
            }
        } catch (JsonProcessingException _) {
            // Its attempts are made again.
        }
    }

    private void take(Round round) {
        done.addAll(round.done());
        folds.addAll(round.folds());
    }

    boolean isDone(Attempt attempt) {
        return done.contains(attempt.id());
    }

    List<Fold> folds() {
        return List.copyOf(folds);
    }

    /** A round starts its own line, so that it outlives one that was cut off. */
    void add(List<Attempt> attempts, List<Fold> found) {
        Round round = new Round(attempts.stream().map(Attempt::id).toList(), found);
        take(round);
        if (file != null) {
            JsonNode json = Codec.mapper().valueToTree(round);
            try {
                Files.writeString(
                        file,
                        "\n" + Codec.mapper().writeValueAsString(new Line(seal(json), json)),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
