/**
 * Learns a rule's constant expressions and precondition from data: a table of which constants work at tiny widths,
 * expressions enumerated until they explain it, and the solver's counterexamples as further rows. {@code Learner} is
 * the entry, and {@code Tuning} has the thresholds.
 */
package dev.foldsmith.learn;
