package dev.foldsmith.service.worker;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The limits of one worker. */
@ConfigMapping(prefix = "foldsmith.worker")
public interface WorkerSettings {
    /** How many requests are worked on at once. By default, one for each processor. */
    Optional<Integer> threads();

    /** How long a request may run beyond what is left of its job's budget. */
    @WithDefault("5m")
    Duration deadline();

    /** The resident memory at which a solver process is ended. Half of it may be Java's heap. */
    @WithDefault("2G")
    MemorySize memory();

    /** How long a stopping worker waits for its running requests, before it hands them back. */
    @WithDefault("20s")
    Duration drain();

    /** After how long a proof gives way to those behind it. */
    @WithDefault("3s")
    Duration slowAfter();

    /** Whether one more solver process is kept warm, for a newcomer who finds the others busy. */
    @WithDefault("true")
    boolean standby();

    /** A folder for this worker alone, which should outlive its restarts. By default, a new temporary one. */
    Optional<Path> scratch();

    default int slots() {
        return threads().orElse(Runtime.getRuntime().availableProcessors());
    }
}
