package dev.foldsmith.service.messaging;

import dev.foldsmith.contracts.Topic;

/** A record to publish. */
public record Outgoing(Topic topic, String key, String json) {}
