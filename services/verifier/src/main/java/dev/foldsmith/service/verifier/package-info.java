/** The verifier service: proofs of candidates and of widths, and Alive2's confirmation. */
package dev.foldsmith.service.verifier;
