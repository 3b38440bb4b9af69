package dev.foldsmith.service.messaging;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Optional;

/** How topics are named and created. A topic that exists is left as it is. */
@ConfigMapping(prefix = "foldsmith.topics")
public interface TopicSettings {
    /** Goes before the name of every topic and consumer group. */
    String prefix();

    /** The most replicas of one service that can have work. */
    @WithDefault("12")
    int partitions();

    /** The replication factor, where the broker's default is not to hold. */
    Optional<Short> replicas();
}
