package dev.foldsmith.service.messaging;

import java.time.Duration;
import java.util.stream.IntStream;

/** The buckets of every latency histogram, so that replicas and services can be summed. */
public final class Latencies {
    private Latencies() {}

    public static Duration[] buckets() {
        return IntStream.of(10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000)
                .mapToObj(Duration::ofMillis)
                .toArray(Duration[]::new);
    }
}
