/**
 * Proofs of rules: at which widths to try, what to do on a time-out, and the one IR pair that is published. It uses
 * {@code rule} and {@code verify}, and what they use.
 */
package dev.foldsmith.proof;
