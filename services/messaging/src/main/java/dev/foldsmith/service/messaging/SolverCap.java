package dev.foldsmith.service.messaging;

import dev.foldsmith.solve.Solver;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;

/**
 * Keeps Z3 within the memory that a service has beside its heap. Proofs and searches run in solver processes, but reading
 * a draft, prompting a model and exporting a test may each ask a small question here.
 */
@Startup
@Singleton
final class SolverCap {
    private static final int MEGABYTES = 192;

    SolverCap() {
        Solver.capMemory(MEGABYTES);
    }
}
