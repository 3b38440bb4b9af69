package dev.foldsmith.service.worker;

import dev.foldsmith.service.messaging.Share;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Hands out a worker's slots by start-time fair queueing: the next request is that of the share which has had the least
 * time for its weight. A running request cannot be set aside, so there is one slot more, for a newcomer alone.
 */
final class FairQueue {
    /**
     * A share is a newcomer until it has had this much of the worker, which is several times what a usual job needs. The time
     * for which it asks for nothing is taken off again.
     */
    private static final long NEWCOMER_NANOS = Duration.ofSeconds(10).toNanos();
    /** More shares than can have a job in flight. One that is forgotten starts afresh. */
    private static final int REMEMBERED = 2000;

    private final int slots;
    private final LongSupplier clock;
    private final Map<Share, Account> accounts = new LinkedHashMap<>(16, 0.75f, true);
    private final Set<Account> active = new LinkedHashSet<>();
    private int running;
    private long arrivals;
    /** The tag of the request that started last. No share starts behind it, so none saves up time while it is idle. */
    private long virtualTime;

    private record Waiting(int item, long arrival, Consumer<Slot> start) {}

    /** A round's first items come before its later ones, which are often not needed once those are judged. */
    private static final class Account {
        final Share share;
        final PriorityQueue<Waiting> waiting =
                new PriorityQueue<>(Comparator.comparingInt(Waiting::item).thenComparingLong(Waiting::arrival));
        int held;
        long used;
        long tag;
        long chargedAt;

        Account(Share share, long now) {
            this.share = share;
            this.chargedAt = now;
        }

        void charge(long now) {
            long time = held * (now - chargedAt);
            used += time;
            tag += time / share.weight();
            chargedAt = now;
        }

        boolean isNewcomer() {
            return held == 0 && used < NEWCOMER_NANOS;
        }
    }

    FairQueue(int slots, LongSupplier clock) {
        this.slots = slots;
        this.clock = clock;
    }

    /** Starts the request when its turn has come. Starting must not block. */
    synchronized void add(Share share, int item, Consumer<Slot> start) {
        open(share).waiting.add(new Waiting(Math.max(1, item), arrivals++, start));
        startNext();
    }

    /** The newcomers' slot must be free for the next, whether or not one waits. */
    private synchronized boolean isWanted(Account holder) {
        return running > slots || active.stream().anyMatch(account -> account != holder && !account.waiting.isEmpty());
    }

    /** A slot at once, if one is free. */
    synchronized Optional<Slot> tryTake(Share share) {
        return running < slots ? Optional.of(take(open(share))) : Optional.empty();
    }

    private Account open(Share share) {
        Account account = accounts.computeIfAbsent(share, _ -> new Account(share, clock.getAsLong()));
        if (active.add(account)) {
            account.tag = Math.max(account.tag, virtualTime);
            account.used = Math.max(0, account.used - (clock.getAsLong() - account.chargedAt));
        }
        if (accounts.size() > REMEMBERED) {
            accounts.values().stream()
                    .filter(each -> !active.contains(each))
                    .findFirst()
                    .ifPresent(idle -> accounts.remove(idle.share));
        }
        return account;
    }

    private void startNext() {
        while (running <= slots) {
            long now = clock.getAsLong();
            active.forEach(account -> account.charge(now));
            Optional<Account> next = active.stream()
                    .filter(account -> !account.waiting.isEmpty() && (running < slots || account.isNewcomer()))
                    .min(Comparator.comparingLong(account -> account.tag));
            if (next.isEmpty()) {
                return;
            }
            virtualTime = Math.max(virtualTime, next.get().tag);
            next.get().waiting.remove().start().accept(take(next.get()));
        }
    }

    private Slot take(Account account) {
        account.charge(clock.getAsLong());
        Slot slot = new Slot(account.share, account.isNewcomer(), () -> isWanted(account), () -> release(account));
        account.held++;
        running++;
        return slot;
    }

    private synchronized void release(Account account) {
        account.charge(clock.getAsLong());
        account.held--;
        running--;
        if (account.held == 0 && account.waiting.isEmpty()) {
            active.remove(account);
        }
        startNext();
    }
}
