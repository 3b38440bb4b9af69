/** What every service does with Kafka: create topics, publish, set records aside, and report on the broker. */
package dev.foldsmith.service.messaging;
