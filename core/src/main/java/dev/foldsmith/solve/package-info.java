/**
 * Finds values that make a term true, or shows that there are none: by testing, by exhaustion, by binary decision
 * diagrams, and by Z3.
 */
package dev.foldsmith.solve;
