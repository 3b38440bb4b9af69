package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.solve.Effort;

/** Proves or refutes claims. Implementations may be shared between threads. */
public interface Verifier {
    /** With {@code undef} false, a claim that holds is {@code VALID_NOUNDEF} unless its form alone makes undef safe. */
    Verdict verify(Claim claim, Effort effort, boolean undef);
}
