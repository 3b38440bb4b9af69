/** Decides whether a target refines its source: one prover, before the built-in verifier and Alive2. */
package dev.foldsmith.verify;
