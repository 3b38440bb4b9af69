/**
 * The commands for the services: {@code up} and {@code down} run them on this machine, {@code submit}, {@code rules} and
 * {@code dead-letters} are clients of their topics, and the others of their API. They are a module apart, so that
 * no other command needs Kafka.
 */
package dev.foldsmith.control;
