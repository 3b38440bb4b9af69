package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.solve.Effort;

/** Proves or refutes claims. Implementations may be shared between threads. */
public interface Verifier {
    /** Believes every claim. It serves those who ask only what a rule matches, and keep no rewrite. */
    Verifier MATCHING_ONLY = (_, _, _) -> new Verdict.Proved(false, "");

    /** With {@code undef} false, a claim that holds is {@code VALID_NOUNDEF} unless its form alone makes undef safe. */
    Verdict verify(Claim claim, Effort effort, boolean undef);
}
