/**
 * Functions with loops: unrolls them, runs them, aligns two by their traces, learns invariants from the data, and proves those
 * by induction.
 */
package dev.foldsmith.loop;
