package dev.foldsmith.worker;

import dev.foldsmith.discover.Adviser;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Usage;
import java.util.List;
import java.util.function.Function;

/** Writes candidates for one stage of a job. Nothing that it writes is trusted. */
@FunctionalInterface
public interface Proposer {
    Proposal propose(Request.Propose request, Prover prover);

    /** Runs a search for a target, with whatever advice this proposer has. */
    default Proposal advise(Request.Propose request, Function<Adviser, List<Draft>> searching) {
        return new Proposal(searching.apply(Adviser.NONE));
    }

    /**
     * Candidates, the most wanted first.
     *
     * @param again whether the proposer wants another attempt at this stage, with feedback
     * @param predicate a width predicate, in the stage that asks for one
     */
    record Proposal(
            List<Draft> drafts, boolean again, List<String> notes, Usage usage, List<WidthCondition> predicate) {
        /** Candidates in which no model had a part. */
        public Proposal(List<Draft> drafts) {
            this(drafts, false, List.of(), Usage.NONE, List.of());
        }
    }
}
