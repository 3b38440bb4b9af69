package dev.foldsmith.workflow;

import dev.foldsmith.cost.CostOptions;

/**
 * What the user chose for one instance.
 *
 * @param budgetMillis the worker time that the instance may take
 * @param allWidths whether every width gets the solver time that i8, i16, i32 and i64 get
 */
public record Options(
        long budgetMillis,
        Prover verifier,
        Proposing proposer,
        CostOptions cost,
        boolean allWidths,
        ModelOptions model) {
    public static final Options DEFAULT = new Options(60_000, Prover.AUTO, Proposing.AUTO, CostOptions.DEFAULT, false);

    /** The options of a job without a model. */
    public Options(long budgetMillis, Prover verifier, Proposing proposer, CostOptions cost, boolean allWidths) {
        this(budgetMillis, verifier, proposer, cost, allWidths, ModelOptions.NONE);
    }

    public Options with(ModelOptions other) {
        return new Options(budgetMillis, verifier, proposer, cost, allWidths, other);
    }

    /** Who proves. */
    public enum Prover {
        AUTO,
        BUILTIN,
        ALIVE2
    }

    /** Who proposes. */
    public enum Proposing {
        AUTO,
        SEARCH,
        LLM
    }
}
