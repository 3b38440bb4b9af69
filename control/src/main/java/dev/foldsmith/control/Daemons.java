package dev.foldsmith.control;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.cli.Failure;
import dev.foldsmith.tool.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Processes that outlive the command that starts them, each under a name. A process is known by its id and its start
 * time together, so one that merely has the same id later is never touched.
 */
public final class Daemons {
    private static final Duration GRACE = Duration.ofSeconds(45);

    /** The system derives start times from its boot time, which shifts when the clock is set. */
    private static final Duration DRIFT = Duration.ofSeconds(5);

    /**
     * Linux shares the processors among sessions. In one session with busy solvers, MongoDB hands them its turn whenever it
     * waits for a lock, and a write takes a hundred times as long.
     */
    private static final Optional<Path> SETSID = SearchPath.program("setsid");

    private final Path running;
    private final Path logs;

    Daemons(Path folder) {
        running = folder.resolve("running");
        logs = folder.resolve("logs");
    }

    void start(String name, ProcessBuilder command) throws IOException {
        Files.createDirectories(running);
        Files.createDirectories(logs);
        SETSID.ifPresent(setsid -> command.command().addFirst(setsid.toString()));
        Process process = command.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log(name).toFile()))
                .start();
        process.getOutputStream().close();
        Files.writeString(
                running.resolve(name),
                process.pid() + "\n" + process.info().startInstant().orElse(Instant.EPOCH));
    }

    public Path log(String name) {
        return logs.resolve(name + ".log");
    }

    public Optional<ProcessHandle> find(String name) throws IOException {
        if (!Files.exists(running.resolve(name))) {
            return Optional.empty();
        }
        List<String> noted = Files.readAllLines(running.resolve(name));
        return ProcessHandle.of(Long.parseLong(noted.get(0)))
                .filter(Daemons::isRunning)
                .filter(process -> process.info()
                        .startInstant()
                        .filter(start -> Duration.between(start, Instant.parse(noted.get(1)))
                                        .abs()
                                        .compareTo(DRIFT)
                                < 0)
                        .isPresent());
    }

    /** Those that run. */
    public List<String> names() throws IOException {
        List<String> names = new ArrayList<>();
        for (String name : requireNonNullElse(running.toFile().list(), new String[0])) {
            if (find(name).isPresent()) {
                names.add(name);
            } else {
                Files.deleteIfExists(running.resolve(name));
            }
        }
        return names.stream().sorted().toList();
    }

    /** Asks all of them to stop, and kills those that don't in time. */
    public void stop(List<String> names) throws IOException {
        for (String name : names) {
            find(name).ifPresent(ProcessHandle::destroy);
        }
        Instant deadline = Instant.now().plus(GRACE);
        for (String name : names) {
            while (find(name).isPresent() && Instant.now().isBefore(deadline)) {
                pause();
            }
            kill(name);
        }
    }

    public void kill(String name) throws IOException {
        find(name).ifPresent(ProcessHandle::destroyForcibly);
        while (find(name).isPresent()) {
            pause();
        }
        Files.deleteIfExists(running.resolve(name));
    }

    /** In a container whose first process reaps nothing, an ended process stays listed, but without its program. */
    private static boolean isRunning(ProcessHandle process) {
        boolean ownChild =
                process.parent().filter(ProcessHandle.current()::equals).isPresent();
        return process.isAlive() && (ownChild || process.info().command().isPresent());
    }

    static void pause() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException _) {
            throw new Failure("interrupted");
        }
    }
}
