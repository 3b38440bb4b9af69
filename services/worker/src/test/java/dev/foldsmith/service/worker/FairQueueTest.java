package dev.foldsmith.service.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.service.messaging.Share;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FairQueueTest {
    private static final Share FLOOD = new Share(Share.Priority.NORMAL, "flood");
    private static final Share QUICK = new Share(Share.Priority.NORMAL, "quick");

    private final AtomicLong now = new AtomicLong();
    private final FairQueue queue = new FairQueue(1, now::get);
    private final List<String> started = new ArrayList<>();
    private final Deque<Slot> running = new ArrayDeque<>();

    private void add(Share share, int count) {
        for (int i = 0; i < count; i++) {
            queue.add(share, 1, slot -> {
                started.add(share.name());
                running.add(slot);
            });
        }
    }

    private void finishOldestAfter(int seconds) {
        now.addAndGet(Duration.ofSeconds(seconds).toNanos());
        running.remove().release();
    }

    @Test
    void aNewcomerStartsAtOnceAndAFloodNeverTakesItsSlot() {
        add(FLOOD, 100);
        assertThat(started).containsExactly("flood");
        add(QUICK, 2);
        assertThat(started).containsExactly("flood", "quick");
    }

    @Test
    void aSecondFloodLeavesTheNewcomersSlotOnceItHasHadItsTime() {
        add(FLOOD, 100);
        add(new Share(Share.Priority.NORMAL, "second"), 100);
        finishOldestAfter(20);
        finishOldestAfter(0);
        assertThat(running).hasSize(1);
        add(QUICK, 1);
        assertThat(started).endsWith("quick");
    }

    @Test
    void aSlotIsWantedOnlyByAnotherShare() {
        add(FLOOD, 100);
        assertThat(running.element().isWanted()).isFalse();
        add(QUICK, 1);
        assertThat(running.element().isWanted()).isTrue();
    }

    @Test
    void aShareThatHasPausedIsANewcomerAgain() {
        add(QUICK, 1);
        finishOldestAfter(20);
        add(FLOOD, 100);
        finishOldestAfter(15);
        add(QUICK, 1);
        assertThat(started).containsExactly("quick", "flood", "flood", "quick");
    }

    @Test
    void timeIsSharedByWeightAndNoneIsSavedUp() {
        add(new Share(Share.Priority.LOW, "low"), 200);
        IntStream.range(0, 50).forEach(_ -> finishOldestAfter(20));
        add(new Share(Share.Priority.NORMAL, "normal"), 200);
        started.clear();
        IntStream.range(0, 100).forEach(_ -> finishOldestAfter(20));
        assertThat(Collections.frequency(started, "low")).isBetween(18, 22);
    }
}
