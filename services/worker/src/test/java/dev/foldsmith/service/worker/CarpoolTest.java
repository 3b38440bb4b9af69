package dev.foldsmith.service.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CarpoolTest {
    private final List<String> log = new ArrayList<>();
    private final List<Runnable> due = new ArrayList<>();
    private long now;

    /** One in which the next job of the group "batch" makes that busy. */
    private Carpool<String, String> nearlyBusy(BiConsumer<String, List<String>> prepare) {
        Carpool<String, String> pool = new Carpool<>(prepare, due::add, () -> now);
        IntStream.range(1, Carpool.BUSY_JOBS).forEach(job -> ask(pool, "batch", "job" + job));
        assertThat(log).hasSize(Carpool.BUSY_JOBS - 1);
        log.clear();
        return pool;
    }

    private void ask(Carpool<String, String> pool, String group, String job) {
        pool.admit(group, job, job, () -> log.add(job));
    }

    @Test
    void onlyABusyGroupWaitsAndItsRequestsArePreparedTogether() {
        Carpool<String, String> pool = nearlyBusy((_, all) -> log.add("prepared " + all));
        ask(pool, "batch", "a");
        ask(pool, "newcomer", "quick");
        ask(pool, "batch", "b");
        due.forEach(Runnable::run);
        assertThat(log).containsExactly("quick", "prepared [a, b]", "a", "b");
    }

    @Test
    void aGroupThatHasFallenQuietDoesNotWait() {
        Carpool<String, String> pool = nearlyBusy((_, _) -> {});
        now += Carpool.RECENT.toNanos() + 1;
        ask(pool, "batch", "last");
        assertThat(log).containsExactly("last");
    }

    @Test
    void aGroupWaitsInVainOnlyOnce() {
        Carpool<String, String> pool = nearlyBusy((_, _) -> {});
        ask(pool, "batch", "alone");
        due.removeFirst().run();
        ask(pool, "batch", "next");
        assertThat(log).containsExactly("alone", "next");
    }

    @Test
    void aFailedPreparationLosesNoRequest() {
        Carpool<String, String> pool = nearlyBusy((_, _) -> {
            throw new IllegalStateException("no llc");
        });
        ask(pool, "batch", "a");
        assertThatThrownBy(due.getFirst()::run).hasMessage("no llc");
        assertThat(log).containsExactly("a");
    }
}
