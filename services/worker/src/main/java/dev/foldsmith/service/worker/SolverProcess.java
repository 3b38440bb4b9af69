package dev.foldsmith.service.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.foldsmith.service.messaging.JobLog;
import dev.foldsmith.workflow.Codec;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;

/** One child JVM that works on one request at a time, so that a crash has one culprit. */
final class SolverProcess {
    private static final Logger LOG = Logger.getLogger(SolverProcess.class);
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

    /** Work heeds its deadline within milliseconds. This leaves room for a crowded machine. */
    private static final Duration RECALL = Duration.ofSeconds(1);

    private final Path folder;
    private final Process process;
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private volatile String job = "";

    SolverProcess(Path folder, long memoryBytes, boolean rehearsing) throws IOException {
        this.folder = folder;
        long heapMegabytes = Math.max(64, memoryBytes >> 21);
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:+UseSerialGC",
                        "-Xms" + Math.min(256, heapMegabytes) + "m",
                        "-Xmx" + heapMegabytes + "m",
                        // Each solver process compiles the same code anew, so it inlines little and optimizes only the
                        // hottest methods.
                        "-XX:MaxInlineLevel=2",
                        "-XX:FreqInlineSize=60",
                        "-XX:InlineSmallCode=500",
                        "-XX:Tier4InvocationThreshold=20000",
                        "-XX:Tier4MinInvocationThreshold=3000",
                        "-XX:Tier4CompileThreshold=60000",
                        "-XX:-UsePerfData",
                        "-XX:-CreateCoredumpOnCrash",
                        "-XX:+DisplayVMOutputToStderr",
                        "-Xlog:disable",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        libraries() + File.separator + "*",
                        SolverMain.class.getName(),
                        String.valueOf(rehearsing))
                .directory(folder.toFile());
        // It handles what users send, and has no use for the service's credentials.
        builder.environment().keySet().retainAll(Set.of("PATH", "ALIVE_TV", "LD_LIBRARY_PATH", "LANG", "HOME"));
        builder.environment()
                .computeIfPresent(
                        "ALIVE_TV",
                        (_, tool) -> tool.contains(File.separator) ? new File(tool).getAbsolutePath() : tool);
        process = builder.start();
        pump(process.inputReader(UTF_8), replies::add, () -> replies.add(""));
        pump(process.errorReader(UTF_8), line -> JobLog.within(job, () -> LOG.warn(line)), () -> {});
    }

    private static Path libraries() throws IOException {
        try {
            java.net.URL jar =
                    SolverMain.class.getProtectionDomain().getCodeSource().getLocation();
            return requireNonNull(Path.of(jar.toURI()).getParent());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    private static void pump(BufferedReader pipe, Consumer<String> reader, Runnable atEnd) {
        Thread.ofPlatform().daemon().name("solver-pipe").start(() -> {
            try (pipe) {
                pipe.lines().forEach(reader);
            } catch (IOException | UncheckedIOException e) {
                LOG.debugf("a solver's pipe closed: %s", e.toString());
            } finally {
                atEnd.run();
            }
        });
    }

    void send(SolverMain.Question question) {
        job = question.job();
        try {
            write(Codec.mapper().writeValueAsString(question));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Has the request given up, and tells whether the process is then free for another. */
    boolean recall() {
        write(SolverMain.GIVE_UP);
        return poll(RECALL).orElse(null) instanceof Answer.Done;
    }

    private void write(String line) {
        try {
            BufferedWriter input = process.outputWriter(UTF_8);
            input.write(line);
            input.newLine();
            input.flush();
        } catch (IOException _) {
            replies.add("");
        }
    }

    /** The answer, if there is one in time. Output that is no reply is the JVM's last words. */
    Optional<Answer> poll(Duration time) {
        try {
            String line = replies.poll(time.toNanos(), TimeUnit.NANOSECONDS);
            return line == null ? Optional.empty() : Optional.of(Codec.mapper().readValue(line, Answer.Done.class));
        } catch (JsonProcessingException _) {
            end();
            String reason = "the solver process died with status " + process.exitValue();
            LOG.warn(reason);
            return Optional.of(new Answer.Crashed(reason));
        } catch (InterruptedException _) {
            throw new CancellationException("the service stops");
        }
    }

    /** Zero on a system without {@code /proc}, where only the heap is capped. */
    long residentBytes() {
        try {
            Matcher resident = RESIDENT.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return resident.find() ? Long.parseLong(resident.group(1)) << 10 : 0;
        } catch (IOException _) {
            return 0;
        }
    }

    Duration processorTime() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void end() {
        List<ProcessHandle> tools = process.descendants().toList();
        process.destroyForcibly();
        tools.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
        Folders.delete(folder);
    }
}
