package dev.foldsmith.mine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.workflow.Codec;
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
 * It is a cache: a line that was cut off, or that another release of the search or the verifier wrote, is ignored.
 */
public final class Journal {
    private final @Nullable Path file;
    private final String edition;
    private final Set<String> done = new HashSet<>();
    private final List<Fold> folds = new ArrayList<>();

    private record Entry(String edition, List<String> done, List<Fold> folds) {}

    /** Without a file, nothing outlasts the run. What was written for another machine is not taken up. */
    public Journal(@Nullable Path file, CostOptions machine) throws IOException {
        this.file = file;
        this.edition = Workflow.ENGINE_VERSION + "." + Evidence.REVISION + " " + machine.target() + " " + machine.cpu();
        if (file != null && Files.exists(file)) {
            new String(Files.readAllBytes(file), UTF_8).lines().forEach(this::resume);
        }
    }

    private void resume(String line) {
        try {
            Entry entry = Codec.mapper().readValue(line, Entry.class);
            if (entry != null && edition.equals(entry.edition()) && entry.done() != null && entry.folds() != null) {
                folds.addAll(entry.folds());
                done.addAll(entry.done());
            }
        } catch (JsonProcessingException _) {
            // Its attempts are made again.
        }
    }

    boolean isDone(Attempt attempt) {
        return done.contains(attempt.id());
    }

    List<Fold> folds() {
        return List.copyOf(folds);
    }

    /** An entry starts its own line, so that it outlives one that was cut off. */
    void add(List<Attempt> attempts, List<Fold> found) {
        Entry entry = new Entry(edition, attempts.stream().map(Attempt::id).toList(), found);
        done.addAll(entry.done());
        folds.addAll(found);
        if (file != null) {
            try {
                Files.writeString(
                        file,
                        "\n" + Codec.mapper().writeValueAsString(entry),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
