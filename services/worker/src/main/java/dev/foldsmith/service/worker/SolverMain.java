package dev.foldsmith.service.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.discover.Adviser;
import dev.foldsmith.mine.Attempt;
import dev.foldsmith.mine.LocalProspecting;
import dev.foldsmith.mine.Pool;
import dev.foldsmith.mine.Prospecting;
import dev.foldsmith.mine.Prospector;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Request;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A solver process. It answers each line of standard input, a request, with a line of standard output. When its input
 * closes, its service is gone, and it ends at once with all that it started.
 */
public final class SolverMain {
    /** The line that cuts the current request short. Its reply still comes, and means nothing. */
    static final String GIVE_UP = "give up";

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

    /** A request of the workflow, or else a miner's searches. */
    record Question(@Nullable Request request, List<Attempt> searches, boolean lowPriority) {
        String job() {
            return request == null ? "" : request.ticket().job();
        }

        /** How long it may take by its own limits. */
        long millis() {
            return request == null
                    ? searches.size() * Prospector.LIMIT_MILLIS
                    : Math.max(0, request.brief().remainingMillis());
        }
    }

    /** The one argument says whether to warm up on a job of its own first. */
    public static void main(String[] arguments) throws IOException {
        PrintStream replies = new PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), false, UTF_8);
        System.setOut(System.err);
        Toolchain tools = Toolchain.discover();
        TimedWorkers workers = new TimedWorkers(tools);
        Prospecting prospecting =
                new LocalProspecting(tools, CostOptions.DEFAULT, () -> Adviser.NONE, new InTurn(), System.err::println);
        ExecutorService worker = Executors.newSingleThreadExecutor(Thread.ofPlatform()
                .stackSize(64 << 20)
                .uncaughtExceptionHandler((_, failure) -> {
                    System.err.println(failure);
                    end(1);
                })
                .factory());
        Thread working =
                CompletableFuture.supplyAsync(Thread::currentThread, worker).join();
        if (Boolean.parseBoolean(arguments[0])) {
            worker.execute(() -> rehearse(workers.of(false)));
        }
        try (BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            requests.lines().forEach(line -> {
                if (line.equals(GIVE_UP)) {
                    workers.expire();
                    working.interrupt();
                    worker.execute(workers::forget);
                } else {
                    worker.execute(() -> answer(workers, prospecting, line, replies));
                }
            });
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

    /** A solver process has one thread for its work. */
    private static final class InTurn implements Pool {
        @Override
        public <T, R> List<R> map(List<T> items, Function<T, R> work) {
            return items.stream().map(work).toList();
        }
    }

    private static void answer(TimedWorkers workers, Prospecting prospecting, String line, PrintStream replies) {
        try {
            Question question = Codec.mapper().readValue(line, Question.class);
            Map<Attempt, String> found = prospecting.search(question.searches(), Deadline.current());
            Answer.Done reply = new Answer.Done(
                    question.request() == null
                            ? List.of()
                            : workers.of(question.lowPriority()).handle(question.request()),
                    question.searches().stream()
                            .map(each -> found.getOrDefault(each, ""))
                            .toList());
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
