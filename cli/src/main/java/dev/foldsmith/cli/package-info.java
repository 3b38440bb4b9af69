/**
 * The command line: options, batches and reports around the workflow of {@code core}. It holds no generalization logic.
 * Results go to standard output, all else to standard error.
 */
package dev.foldsmith.cli;
