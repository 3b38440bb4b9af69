package dev.foldsmith.service.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.contracts.Topic;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitioningTest {
    private final Partitioning partitioning = new Partitioning();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 8, 12, 48})
    void workVisitsEveryPartitionInTurn(int partitions) {
        assertThat(IntStream.range(0, partitions).map(_ -> partition(Topic.VERIFIER, "job/1/1/0", partitions)))
                .doesNotHaveDuplicates();
    }

    @Test
    void aJobsVerdictsStayTogether() {
        assertThat(IntStream.range(0, 20)
                        .map(item -> partition(Topic.VERDICTS, "job/1/" + item + "/0", 12))
                        .distinct())
                .hasSize(1);
    }

    private int partition(Topic topic, String key, int partitions) {
        String name = topic.under("test.");
        List<PartitionInfo> all = IntStream.range(0, partitions)
                .mapToObj(each -> new PartitionInfo(name, each, null, new Node[0], new Node[0]))
                .toList();
        return partitioning.partition(name, key, null, null, null, new Cluster("", List.of(), all, Set.of(), Set.of()));
    }
}
