/**
 * Learns a rule's constant expressions and precondition from data: a table of which constants work at tiny widths,
 * expressions enumerated until they explain it, and the solver's counterexamples as further rows. It uses {@code rule},
 * {@code proof}, {@code verify} and what they use.
 */
package dev.foldsmith.learn;
