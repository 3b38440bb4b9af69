package dev.foldsmith.service.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.contracts.Topic;
import java.math.BigInteger;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.utils.Utils;

/**
 * Deals work out to all partitions in turn, so that workers get equal shares. Any other record goes by its key up to the
 * first slash, which keeps a job's verdicts, and a rule's revisions, in order.
 */
public final class Partitioning implements Partitioner {
    private final Map<String, AtomicLong> turns = new ConcurrentHashMap<>();

    @Override
    public int partition(String topic, Object key, byte[] keyBytes, Object value, byte[] valueBytes, Cluster cluster) {
        int partitions = cluster.partitionCountForTopic(topic);
        if (Stream.of(Topic.values()).anyMatch(each -> each.isWork() && topic.endsWith(each.label()))) {
            long turn = turns.computeIfAbsent(topic, _ -> new AtomicLong(new Random().nextInt(partitions)))
                    .getAndIncrement();
            return (int) (turn * stride(partitions) % partitions);
        }
        return Utils.toPositive(Utils.murmur2(key.toString().split("/", 2)[0].getBytes(UTF_8))) % partitions;
    }

    /** A consumer may own neighbouring partitions or every other one. This step visits all, and alternates either way. */
    static int stride(int partitions) {
        int stride = Math.max(1, partitions * 3 / 8);
        while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(partitions)).equals(BigInteger.ONE)) {
            stride++;
        }
        return stride;
    }

    @Override
    public void configure(Map<String, ?> config) {}

    @Override
    public void close() {}
}
