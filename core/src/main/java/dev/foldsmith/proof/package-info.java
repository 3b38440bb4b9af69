/** Proofs of rules: at which widths to try, what to do on a time-out, and the one IR pair that is published. */
package dev.foldsmith.proof;
