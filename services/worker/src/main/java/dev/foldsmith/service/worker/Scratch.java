package dev.foldsmith.service.worker;

import dev.foldsmith.rule.Digest;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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
        Folders.delete(root.resolve("solvers"));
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

    @PreDestroy
    void close() {
        Folders.delete(temporary ? root : solvers);
    }
}
