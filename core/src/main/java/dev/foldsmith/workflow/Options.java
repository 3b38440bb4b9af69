package dev.foldsmith.workflow;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.rule.Digest;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the user chose for one instance.
 *
 * @param budgetMillis the worker time that the instance may take
 * @param allWidths whether every width gets the solver time that i8, i16, i32 and i64 get
 * @param discover whether the instance's target is to be found, and the given one ignored
 * @param others further instances of the same fold, as pairs in IR text, that the rule should cover too
 * @param family whether the rule's relatives are sought
 */
public record Options(
        long budgetMillis,
        Prover verifier,
        Proposing proposer,
        CostOptions cost,
        boolean allWidths,
        ModelOptions model,
        boolean discover,
        List<String> others,
        boolean family) {
    public static final Options DEFAULT =
            new Options(60_000, Prover.AUTO, Proposing.AUTO, CostOptions.DEFAULT, false).withFamily(true);

    /** A stored job may have no list of other instances. */
    public Options {
        others = others == null ? List.of() : List.copyOf(others);
    }

    /** The options of a job that has its target and no model, and seeks one rule. */
    public Options(long budgetMillis, Prover verifier, Proposing proposer, CostOptions cost, boolean allWidths) {
        this(budgetMillis, verifier, proposer, cost, allWidths, ModelOptions.NONE, false, List.of(), false);
    }

    public Options discovering() {
        return new Options(budgetMillis, verifier, proposer, cost, allWidths, model, true, others, family);
    }

    Options searching() {
        return new Options(budgetMillis, verifier, Proposing.SEARCH, cost, allWidths, model, discover, others, family);
    }

    public Options with(ModelOptions other) {
        return new Options(budgetMillis, verifier, proposer, cost, allWidths, other, discover, others, family);
    }

    public Options covering(List<String> instances) {
        return new Options(budgetMillis, verifier, proposer, cost, allWidths, model, discover, instances, family);
    }

    public Options withFamily(boolean sought) {
        return new Options(budgetMillis, verifier, proposer, cost, allWidths, model, discover, others, sought);
    }

    /**
     * What a job's id covers of its options: each value, after its length. An option that is added later goes at the end,
     * by name, and only where it differs from what jobs did without it, so that their ids stand.
     */
    String identity() {
        List<Object> search = List.of(budgetMillis, verifier, proposer, allWidths, discover);
        List<Object> machine = List.of(cost.policy(), cost.target(), cost.cpu());
        List<Object> asking = List.of(model.name(), model.calls(), model.tokens(), model.replyTokens());
        List<Object> together = others.isEmpty() ? List.of() : List.of("others", Digest.of(String.join("\n", others)));
        List<Object> relatives = family ? List.of("family") : List.of();
        return Stream.of(search, machine, asking, together, relatives)
                .flatMap(List::stream)
                .map(value -> value.toString().length() + ":" + value)
                .collect(Collectors.joining(" "));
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
