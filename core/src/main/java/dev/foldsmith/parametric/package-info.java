/**
 * Proves an integer rule for every width at once, or has no answer: see {@link dev.foldsmith.parametric.WidthProver}. It
 * may use {@code rule} and {@code verify}.
 */
package dev.foldsmith.parametric;
