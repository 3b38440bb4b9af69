package dev.foldsmith.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    private final AtomicLong nanos = new AtomicLong();
    private final Deadline deadline = Deadline.start(nanos::get, 100);

    private long work(long millis) {
        nanos.addAndGet(millis * 1_000_000);
        Deadline.check();
        return Deadline.current().millisLeft();
    }

    @Test
    void workIsAbandonedOnceItIsLate() {
        assertThat(deadline.run(() -> work(99))).contains(1L);
        assertThat(deadline.run(() -> work(1))).isEmpty();
    }

    @Test
    void aPartEndsAloneButNeverAfterTheWhole() {
        assertThat(deadline.run(() -> {
                    assertThat(Deadline.in(10).run(() -> work(30))).isEmpty();
                    return Deadline.in(1000).millisLeft();
                }))
                .contains(70L);
    }

    @Test
    void whatIsDoneAsideIsNeitherCutShortNorCounted() {
        assertThat(deadline.run(() -> {
                    Deadline.in(10).runWhileItLasts(() -> Deadline.aside(() -> work(5000)));
                    return work(40);
                }))
                .contains(60L);
    }
}
