package dev.foldsmith.worker;

import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Usage;
import java.util.List;

/** Writes candidates for one stage of a job. Nothing that it writes is trusted. */
@FunctionalInterface
public interface Proposer {
    Proposal propose(Request.Propose request);

    /**
     * Candidates, the most wanted first.
     *
     * @param again whether the proposer wants another attempt at this stage, with feedback
     * @param predicate a width predicate, in the stage that asks for one
     */
    record Proposal(
            List<Draft> drafts, boolean again, List<String> notes, Usage usage, List<WidthCondition> predicate) {
        public Proposal(List<Draft> drafts, boolean again, List<String> notes) {
            this(drafts, again, notes, Usage.NONE, List.of());
        }
    }
}
