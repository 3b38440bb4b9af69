package dev.foldsmith.service.messaging;

import java.util.OptionalLong;
import java.util.TreeMap;

/** Which records of one partition are done. They arrive in order, and end in any. */
final class Acknowledgements {
    private final TreeMap<Long, Boolean> pending = new TreeMap<>();
    private long finished = -1;
    private long committed = -1;

    synchronized void receive(long offset) {
        pending.putIfAbsent(offset, false);
    }

    synchronized void acknowledge(long offset) {
        pending.replace(offset, true);
        while (!pending.isEmpty() && pending.firstEntry().getValue()) {
            finished = pending.pollFirstEntry().getKey() + 1;
        }
    }

    /** The offset to commit, unless the broker has it. */
    synchronized OptionalLong due() {
        return finished == committed ? OptionalLong.empty() : OptionalLong.of(finished);
    }

    synchronized void committed(long offset) {
        committed = offset;
    }
}
