package dev.foldsmith.service.worker;

import dev.foldsmith.rule.Digest;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** The worker's folder: the temporary files of its solver processes, and a tally of the requests that it has begun. */
@Singleton
final class Scratch {
    private static final Logger LOG = Logger.getLogger(Scratch.class);

    private final Path root;
    private final boolean temporary;
    private final Path begun;
    private final Path solvers;

    Scratch(WorkerSettings settings) throws IOException {
        temporary = settings.scratch().isEmpty();
        root = temporary
                ? Files.createTempDirectory("foldsmith-")
                : settings.scratch().orElseThrow().toAbsolutePath();
        delete(root.resolve("solvers"));
        solvers = Files.createDirectories(root.resolve("solvers"));
        begun = Files.createDirectories(root.resolve("begun"));
    }

    Path newSolverFolder() throws IOException {
        return Files.createTempDirectory(solvers, "");
    }

    /** Notes a start on a request, and tells how many starts have not come to an end, this one included. */
    long begin(String key) {
        try {
            return Files.size(Files.write(
                    begun.resolve(Digest.of(key)), new byte[1], StandardOpenOption.CREATE, StandardOpenOption.APPEND));
        } catch (IOException e) {
            LOG.warnf("the start of a request could not be noted: %s", e.toString());
            return 1;
        }
    }

    void end(String key) {
        begun.resolve(Digest.of(key)).toFile().delete();
    }

    /** Deletes what can be deleted of a folder. */
    static void delete(Path folder) {
        File[] entries = Files.isSymbolicLink(folder) ? null : folder.toFile().listFiles();
        if (entries != null) {
            Stream.of(entries).map(File::toPath).forEach(Scratch::delete);
        }
        folder.toFile().delete();
    }

    @PreDestroy
    void close() {
        delete(temporary ? root : solvers);
    }
}
