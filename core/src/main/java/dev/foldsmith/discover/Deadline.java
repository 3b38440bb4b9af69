package dev.foldsmith.discover;

/** A moment on the monotonic clock. */
record Deadline(long nanos) {
    static Deadline in(long millis) {
        return new Deadline(System.nanoTime() + millis * 1_000_000);
    }

    long remainingMillis() {
        return (nanos - System.nanoTime()) / 1_000_000;
    }
}
