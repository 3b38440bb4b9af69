package dev.foldsmith.workflow;

import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Locale;

/** The steps of a job, in order. Each takes one round of requests, or several where the proposer asks for feedback. */
public enum Stage {
    /** Find a target for a source that came without one, and check the two as an instance. */
    DISCOVER,
    /** Check that the instance is valid and pays. */
    INSTANCE,
    /** Learn the precondition of a refuted pair with symbolic constants, and check the pair under it as an instance. */
    PRECONDITION,
    /** Prove a given rule at one of its widths. A job that starts here goes on with its widths and its confirmation. */
    RECHECK,
    /** Generalize a pair of assembly, prove its rule and price it. It is such a job's only stage. */
    ASSEMBLY,
    PRUNE,
    CONSTANTS,
    STRUCTURE,
    REMOVE_CONDITION,
    WEAKEN_CONDITION,
    FLAGS,
    /** Open a shuffle's mask. No other stage can work on the rule after that. */
    MASKS,
    WIDTHS,
    /** Ask the model for what the search's rule leaves uncovered. */
    UNCOVERED,
    /** Ask the model at which widths the rule holds, where some are refuted. */
    WIDTH_PREDICATE,
    /** Find the rule's relatives.  */
    FAMILY,
    /** Ask the model for relatives that the search missed. */
    MORE_RELATIVES,
    /** Print the proof, and have Alive2 check it where that is installed. */
    CONFIRM;

    /** The stages that run again while the rule grows. */
    static final List<Stage> REPEATED = List.of(STRUCTURE, REMOVE_CONDITION, WEAKEN_CONDITION, FLAGS);

    /** Whether the rule has what this stage works on. A round that cannot change it would only cost messages. */
    boolean appliesTo(Rule rule) {
        return !rule.pair().hasLoop()
                && switch (this) {
                    case REMOVE_CONDITION, WEAKEN_CONDITION ->
                        !rule.conditions().isEmpty();
                    case FLAGS ->
                        rule.source().has(instruction -> !instruction.flags().isEmpty());
                    case MASKS -> rule.source().has(Op.SHUFFLEVECTOR);
                    case UNCOVERED -> OpenMask.in(rule.pair()).isEmpty();
                    default -> true;
                };
    }

    /** Whether its candidate is the instance itself, and not a rule that must cover one. */
    public boolean checksInstance() {
        return this == DISCOVER || this == INSTANCE || this == PRECONDITION;
    }

    /** Whether its candidates join the rule, and don't compete to replace it. */
    public boolean seeksRelatives() {
        return this == FAMILY || this == MORE_RELATIVES;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
