/**
 * What the five workers share. An intake takes records from one topic, has each answered, publishes the answers and only
 * then acknowledges the record. Whatever runs a solver does so in a supervised child process.
 */
package dev.foldsmith.service.worker;
