/**
 * The events that travel over Kafka, and their topics. The JSON Schemas and the AsyncAPI document among this module's
 * resources say the same, which a test holds. Nothing here depends on the rest of Foldsmith.
 */
package dev.foldsmith.contracts;
