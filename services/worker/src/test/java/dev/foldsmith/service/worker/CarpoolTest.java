package dev.foldsmith.service.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CarpoolTest {
    private final List<String> log = new ArrayList<>();
    private final List<Runnable> due = new ArrayList<>();
    private long now;

    /** One in which the next job of the group "batch" makes that busy. */
    private Carpool<String> nearlyBusy(Consumer<List<String>> prepare) {
        Carpool<String> pool = new Carpool<>(prepare, due::add, () -> now);
        IntStream.range(1, Carpool.BUSY_JOBS).forEach(job -> ask(pool, "batch", "job" + job));
        assertThat(log).hasSize(Carpool.BUSY_JOBS - 1);
        log.clear();
        return pool;
    }

    private void ask(Carpool<String> pool, String group, String job) {
        pool.admit(group, job, job, () -> log.add(job));
    }

    @Test
    void onlyABusyGroupWaitsAndItsRequestsArePreparedTogether() {
        Carpool<String> pool = nearlyBusy(all -> log.add("prepared " + all));
        ask(pool, "batch", "a");
        ask(pool, "newcomer", "quick");
        ask(pool, "batch", "b");
        due.forEach(Runnable::run);
        assertThat(log).containsExactly("quick", "prepared [a, b]", "a", "b");
    }

    @Test
    void aGroupThatHasFallenQuietDoesNotWait() {
        Carpool<String> pool = nearlyBusy(_ -> {});
        now += Carpool.RECENT.toNanos() + 1;
        ask(pool, "batch", "last");
        assertThat(log).containsExactly("last");
    }

    @Test
    void aFailedPreparationLosesNoRequest() {
        Carpool<String> pool = nearlyBusy(_ -> {
            throw new IllegalStateException("no llc");
        });
        ask(pool, "batch", "a");
        assertThatThrownBy(due.getFirst()::run).hasMessage("no llc");
        assertThat(log).containsExactly("a");
    }
}
