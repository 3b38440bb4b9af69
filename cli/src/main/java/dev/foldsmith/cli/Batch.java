package dev.foldsmith.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Works on several items at once and reports them in order, holding only a window of them in memory. */
public final class Batch {
    private static final int MAX_JOBS = 1024;
    private static final int WINDOW_PER_JOB = 128;
    private static final long STACK_BYTES = 64L << 20;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many pairs to work on at once. Default: one for each processor.")
    private int jobs = Runtime.getRuntime().availableProcessors();

    /** Gives the exit status: 0 where the report said of every result that it is a success. */
    public <T, R> int run(CommandLine call, Stream<T> items, Function<T, R> work, Predicate<R> report) {
        if (jobs < 1 || jobs > MAX_JOBS) {
            throw new ParameterException(call, "--jobs must be from 1 to " + MAX_JOBS);
        }
        ExecutorService pool = Executors.newFixedThreadPool(
                jobs,
                Thread.ofPlatform()
                        .daemon()
                        .stackSize(STACK_BYTES)
                        .name("pair-", 0)
                        .factory());
        Deque<CompletableFuture<R>> window = new ArrayDeque<>();
        boolean succeeded = true;
        try {
            for (var each = items.iterator(); each.hasNext(); ) {
                T item = each.next();
                window.add(CompletableFuture.supplyAsync(() -> work.apply(item), pool));
                while (!window.isEmpty()
                        && (window.size() >= WINDOW_PER_JOB * jobs
                                || window.getFirst().isDone())) {
                    succeeded &= report.test(window.removeFirst().join());
                }
            }
            while (!window.isEmpty()) {
                succeeded &= report.test(window.removeFirst().join());
            }
        } finally {
            pool.shutdownNow();
        }
        return succeeded ? 0 : 1;
    }
}
