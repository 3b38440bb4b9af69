/**
 * The workers: each is a function from a request to its results, and keeps no state of a job. The command line and the
 * services call the same ones.
 */
package dev.foldsmith.worker;
