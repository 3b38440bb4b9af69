package dev.foldsmith.service.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AcknowledgementsTest {
    private final Acknowledgements partition = new Acknowledgements();

    @Test
    void aRunningRecordHoldsBackThoseAfterIt() {
        List.of(4L, 5L, 9L).forEach(partition::receive);
        partition.acknowledge(9);
        assertThat(partition.due()).isEmpty();
        partition.acknowledge(4);
        assertThat(partition.due()).hasValue(5);
        partition.acknowledge(5);
        assertThat(partition.due()).hasValue(10);
    }

    @Test
    void anOffsetStaysDueUntilItIsCommitted() {
        partition.receive(0);
        partition.acknowledge(0);
        assertThat(partition.due()).hasValue(1);
        assertThat(partition.due()).hasValue(1);
        partition.committed(1);
        assertThat(partition.due()).isEmpty();
    }

    @Test
    void anAcknowledgementFromAnEarlierAssignmentCommitsNothing() {
        partition.acknowledge(7);
        assertThat(partition.due()).isEmpty();
    }
}
