/**
 * Proves an integer rule for every width at once, or has no answer: see {@link dev.foldsmith.parametric.WidthProver}.
 */
package dev.foldsmith.parametric;
