package dev.foldsmith.mine;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.discover.Adviser;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.SearchProposer;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Searches and generalizes in this process. Limits count a thread's processor time, so that load costs no finding. */
public final class LocalProspecting implements Prospecting {
    private static final LongSupplier PROCESSOR_TIME =
            java.lang.management.ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;

    private final Prospector prospector;
    private final LocalRun workflow;
    private final Pool pool;
    private final Consumer<String> faults;

    /**
     * A graph on which Foldsmith itself fails is described to {@code faults}, and the others go on. An adviser puts its
     * attempt off by a {@link CancellationException}.
     */
    public LocalProspecting(
            Toolchain tools, CostOptions machine, Supplier<Adviser> advisers, Pool pool, Consumer<String> faults) {
        Workers workers = new Workers(tools, new SearchProposer(), PROCESSOR_TIME);
        this.prospector = new Prospector(workers.prover(Options.Prover.BUILTIN), tools, machine, advisers);
        this.workflow = new LocalRun(workers);
        this.pool = pool;
        this.faults = faults;
    }

    @Override
    public Map<Attempt, String> search(List<Attempt> attempts, Deadline deadline) {
        return each(attempts, deadline, attempt -> {
            try {
                return Optional.of(Deadline.start(PROCESSOR_TIME, Prospector.LIMIT_MILLIS)
                        .run(() -> prospector.search(attempt))
                        .orElse(""));
            } catch (CancellationException _) {
                return Optional.empty();
            } catch (RuntimeException | StackOverflowError fault) {
                faults.accept("the search failed with " + fault + " on\n" + attempt.source());
                return Optional.of("");
            }
        });
    }

    @Override
    public Map<Order, Yield> generalize(List<Order> orders, Deadline deadline) {
        return each(orders, deadline, order -> {
            Outcome outcome = workflow.run(order.instance(), order.options(), _ -> {});
            if (outcome.status() == Status.FAILED) {
                faults.accept("a job failed, because " + outcome.reason() + ", on\n" + order.instance());
            }
            return Optional.of(new Yield(outcome.family().orElse(null), outcome.proof()));
        });
    }

    private <T, R> Map<T, R> each(List<T> items, Deadline deadline, java.util.function.Function<T, Optional<R>> work) {
        return pool
                .map(
                        items,
                        item -> deadline.hasPassed()
                                ? Optional.<Map.Entry<T, R>>empty()
                                : work.apply(item).map(result -> Map.entry(item, result)))
                .stream()
                .flatMap(Optional::stream)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (first, _) -> first));
    }
}
