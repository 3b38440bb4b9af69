package dev.foldsmith.service.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Request;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A solver process. It answers each line of standard input, a request, with a line of standard output. When its input
 * closes, its service is gone, and it ends at once with all that it started.
 */
public final class SolverMain {
    /** A small job that passes through the search, both kinds of proof and Z3. */
    private static final String REHEARSAL = """
        define i1 @src(i32 %x) {
          %moved = shl i32 2, %x
          %met = and i32 %moved, 16
          %hit = icmp ne i32 %met, 0
          ret i1 %hit
        }
        define i1 @tgt(i32 %x) {
          %hit = icmp eq i32 %x, 3
          ret i1 %hit
        }
        """;

    /** A request may have to wait for the rehearsal. */
    private static final long REHEARSAL_MILLIS = 3000;

    private SolverMain() {}

    /** What a request gave. */
    record Reply(List<Message> messages) {}

    /** The one argument says whether to warm up on a job of its own first. */
    public static void main(String[] arguments) throws IOException {
        PrintStream replies = new PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), false, UTF_8);
        System.setOut(System.err);
        Workers workers = new Workers(Toolchain.discover());
        ExecutorService worker = Executors.newSingleThreadExecutor(Thread.ofPlatform()
                .stackSize(64 << 20)
                .uncaughtExceptionHandler((_, failure) -> {
                    System.err.println(failure);
                    end(1);
                })
                .factory());
        if (Boolean.parseBoolean(arguments[0])) {
            worker.execute(() -> rehearse(workers));
        }
        try (BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            requests.lines().forEach(line -> worker.execute(() -> answer(workers, line, replies)));
        } finally {
            end(0);
        }
    }

    private static void rehearse(Workers workers) {
        Options usual = Options.DEFAULT;
        CostOptions counted =
                new CostOptions(CostOptions.Policy.IR, usual.cost().target(), "");
        new LocalRun(workers)
                .run(
                        REHEARSAL,
                        new Options(REHEARSAL_MILLIS, Options.Prover.BUILTIN, Options.Proposing.SEARCH, counted, false),
                        _ -> {});
    }

    private static void answer(Workers workers, String line, PrintStream replies) {
        try {
            Reply reply = new Reply(workers.handle(Codec.mapper().readValue(line, Request.class)));
            replies.println(Codec.mapper().writeValueAsString(reply));
            replies.flush();
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void end(int status) {
        try {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            Folders.delete(Path.of(System.getProperty("java.io.tmpdir")));
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }
}
