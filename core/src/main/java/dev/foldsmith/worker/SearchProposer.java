package dev.foldsmith.worker;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.search.Candidate;
import dev.foldsmith.search.DropFlags;
import dev.foldsmith.search.GeneralizeStructure;
import dev.foldsmith.search.OpenMasks;
import dev.foldsmith.search.Prune;
import dev.foldsmith.search.RelaxConditions;
import dev.foldsmith.search.Search;
import dev.foldsmith.search.SymbolizeConstants;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Request;
import java.util.List;

/** The proposer that needs no model. */
public final class SearchProposer implements Proposer {
    static final String NAME = "search";

    /** A few valid instances of the rule's shape that it does not cover, each as a rule in infix form. */
    public List<String> uncovered(Rule rule, Prover prover) {
        return SymbolizeConstants.uncovered(rule, prover);
    }

    @Override
    public Proposal propose(Request.Propose request, Prover prover) {
        Brief brief = request.brief();
        Search search = new Search(prover, Deadline.in(brief.proposingMillis()));
        Rule rule = brief.requireRule();
        List<Candidate> found = switch (brief.stage()) {
            case PRUNE -> Prune.propose(rule, Drafts.concrete(brief.instance()), search);
            case CONSTANTS -> SymbolizeConstants.propose(rule, search);
            case STRUCTURE -> GeneralizeStructure.propose(rule, search);
            case REMOVE_CONDITION -> RelaxConditions.remove(rule, search);
            case WEAKEN_CONDITION -> RelaxConditions.weaken(rule, search);
            case FLAGS -> DropFlags.propose(rule, search);
            case MASKS -> OpenMasks.propose(rule, search);
            default -> List.of();
        };
        return new Proposal(found.stream()
                .map(each -> new Draft(each.rule().toString(), each.change(), NAME))
                .toList());
    }
}
