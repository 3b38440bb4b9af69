package dev.foldsmith.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.foldsmith.clock.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/**
 * Runs a program without a shell and through pipes alone, until its limit or the current deadline. Where
 * util-linux's {@code prlimit} is found, the kernel also caps its memory, and its processor time in case this JVM is
 * killed.
 */
public final class ChildProcess {
    private static final long MEMORY_BYTES = 2L << 30;
    static final int OUTPUT_BYTES = 16 << 20;
    /** Some of these hold credentials, for which no tool has a use. */
    private static final Pattern OWN_SETTING = Pattern.compile("(FOLDSMITH|KAFKA|QUARKUS)_.*");

    static final Optional<Path> PRLIMIT = SearchPath.program("prlimit");
    private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();
    private static final ExecutorService PIPES = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("child-pipe-", 0).factory());

    private static volatile boolean exiting;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            exiting = true;
            RUNNING.forEach(ChildProcess::end);
        }));
    }

    private ChildProcess() {}

    /** How a run ended. */
    public enum Ending {
        SUCCEEDED,
        FAILED,
        TIMED_OUT
    }

    /** What a run printed, on standard output and on standard error. */
    public record Result(Ending ending, String output, String errors) {
        public boolean succeeded() {
            return ending == Ending.SUCCEEDED;
        }

        /** Why the run did not succeed, on one line. */
        public String failure() {
            return ending == Ending.TIMED_OUT
                    ? "timed out"
                    : errors.strip().lines().findFirst().orElse("failed without a message");
        }
    }

    public static Result run(Path program, List<String> arguments, String input, Duration limit) {
        return run(program, arguments, input.getBytes(UTF_8), limit);
    }

    /**
     * Gives the input on standard input. An interrupt ends the run as its deadline would. This JVM's exit ends it too, and
     * interrupts the caller, who can so tell that from the program's own failure.
     */
    public static Result run(Path program, List<String> arguments, byte[] input, Duration limit) {
        return run(program, arguments, input, limit, ProcessBuilder::start);
    }

    /** The last step of starting a process. */
    @FunctionalInterface
    interface Launch {
        Process start(ProcessBuilder builder) throws IOException;
    }

    static Result run(Path program, List<String> arguments, byte[] input, Duration limit, Launch launch) {
        Duration allowed = Duration.ofMillis(Deadline.in(limit.toMillis()).millisLeft());
        Process process;
        try {
            ProcessBuilder builder = new ProcessBuilder(command(program, arguments, allowed));
            builder.environment().keySet().removeIf(OWN_SETTING.asMatchPredicate());
            process = launch.start(builder);
        } catch (IOException e) {
            return new Result(Ending.FAILED, "", String.valueOf(e.getMessage()));
        }
        RUNNING.add(process);
        try {
            return await(process, input, System.nanoTime() + allowed.toNanos());
        } catch (ExecutionException e) {
            return new Result(Ending.FAILED, "", String.valueOf(e.getMessage()));
        } catch (TimeoutException _) {
            return new Result(Ending.TIMED_OUT, "", "");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return new Result(Ending.TIMED_OUT, "", "");
        } finally {
            end(process);
            RUNNING.remove(process);
            if (exiting) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static List<String> command(Path program, List<String> arguments, Duration limit) {
        List<String> command = new ArrayList<>();
        PRLIMIT.ifPresent(prlimit -> command.addAll(List.of(
                prlimit.toString(), "--core=0", "--data=" + MEMORY_BYTES, "--cpu=" + (limit.toSeconds() + 2), "--")));
        command.add(program.toString());
        command.addAll(arguments);
        return command;
    }

    private static Result await(Process process, byte[] input, long deadline)
            throws InterruptedException, ExecutionException, TimeoutException {
        Future<String> output = PIPES.submit(() -> drain(process.getInputStream()));
        Future<String> errors = PIPES.submit(() -> drain(process.getErrorStream()));
        PIPES.execute(() -> feed(process.getOutputStream(), input));
        String printed = output.get(deadline - System.nanoTime(), NANOSECONDS);
        if (!process.waitFor(deadline - System.nanoTime(), NANOSECONDS)) {
            throw new TimeoutException();
        }
        return new Result(
                process.exitValue() == 0 ? Ending.SUCCEEDED : Ending.FAILED,
                printed,
                errors.get(deadline - System.nanoTime(), NANOSECONDS));
    }

    private static String drain(InputStream pipe) throws IOException {
        try (pipe) {
            byte[] bytes = pipe.readNBytes(OUTPUT_BYTES);
            if (bytes.length == OUTPUT_BYTES) {
                throw new IOException("the program printed more than " + (OUTPUT_BYTES >> 20) + " MiB");
            }
            return new String(bytes, UTF_8);
        }
    }

    private static void feed(OutputStream pipe, byte[] input) {
        try (pipe) {
            pipe.write(input);
        } catch (IOException _) {
            // The program stopped reading. Its exit status tells why.
        }
    }

    /**
     * A sandboxed process's own handle lacks its start time, and so cannot end it. And its reaper may be a restricted thread,
     * which {@code onExit} would let add threads to the common pool.
     */
    private static void end(Process process) {
        if (process.isAlive()) {
            Optional<ProcessHandle> handle = ProcessHandle.of(process.pid());
            List<ProcessHandle> descendants =
                    handle.stream().flatMap(ProcessHandle::descendants).toList();
            handle.ifPresent(ProcessHandle::destroyForcibly);
            descendants.forEach(ProcessHandle::destroyForcibly);
            awaitExit(process);
        }
    }

    private static void awaitExit(Process process) {
        try {
            process.waitFor();
        } catch (InterruptedException _) {
            awaitExit(process);
            Thread.currentThread().interrupt();
        }
    }
}
