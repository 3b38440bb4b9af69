/**
 * The services as separate processes, on a real broker and database. {@code *IT} classes run in the test command,
 * {@code *Benchmark} classes through {@code scripts/bench-services}, and {@code *Check} classes through
 * {@code scripts/check-deployment}.
 */
package dev.foldsmith.system;
