package dev.foldsmith.worker;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.family.Relatives;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.search.AddressFlags;
import dev.foldsmith.search.Candidate;
import dev.foldsmith.search.DropFlags;
import dev.foldsmith.search.GeneralizeStructure;
import dev.foldsmith.search.LearnPrecondition;
import dev.foldsmith.search.LoopConstants;
import dev.foldsmith.search.OpenMasks;
import dev.foldsmith.search.Prune;
import dev.foldsmith.search.RelaxConditions;
import dev.foldsmith.search.Search;
import dev.foldsmith.search.SymbolizeConstants;
import dev.foldsmith.syntax.ProofPrinter;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The proposer that needs no model. */
public final class SearchProposer implements Proposer {
    public static final String NAME = Draft.SEARCH;

    /** A few valid instances of the rule's shape that it does not cover. */
    public List<Pair> uncovered(Rule rule, Prover prover) {
        return SymbolizeConstants.uncovered(rule, prover);
    }

    @Override
    public Proposal propose(Request.Propose request, Prover prover) {
        Brief brief = request.brief();
        Search search = new Search(prover, Deadline.in(brief.proposingMillis()));
        if (brief.stage() == Stage.PRECONDITION) {
            return new Proposal(LearnPrecondition.missing(Drafts.instance(brief.instance()), search).stream()
                    .map(rule -> new Draft(
                            ProofPrinter.readable(rule.atInstance()), "learned " + UserNames.precondition(rule), NAME))
                    .toList());
        }
        Rule rule = brief.requireRule();
        if (rule.pair().hasLoop()) {
            List<Candidate> freer = brief.stage() == Stage.CONSTANTS ? LoopConstants.propose(rule, search) : List.of();
            return new Proposal(freer.stream()
                    .map(each -> draft(each, Optional.empty(), brief))
                    .toList());
        }
        List<Candidate> found = switch (brief.stage()) {
            case PRUNE -> Prune.propose(rule, Drafts.concrete(brief.instance()), search);
            case CONSTANTS -> constants(rule, OtherInstances.of(brief), search);
            case STRUCTURE -> GeneralizeStructure.propose(rule, search);
            case REMOVE_CONDITION -> RelaxConditions.remove(rule, search);
            case WEAKEN_CONDITION -> RelaxConditions.weaken(rule, search);
            case FLAGS -> DropFlags.propose(rule, search);
            case MASKS -> OpenMasks.propose(rule, search);
            case FAMILY -> relatives(rule, prover, Deadline.in(brief.remainingMillis() / 2));
            default -> List.of();
        };
        Optional<UserNames> names = found.isEmpty() || rule.constants().isEmpty() || brief.stage() == Stage.FAMILY
                ? Optional.empty()
                : UserNames.of(brief.instance());
        List<String> notes = brief.stage() == Stage.CONSTANTS && found.isEmpty()
                ? SymbolizeConstants.obstacle(rule, search)
                        .map(obstacle -> "the search left the constants literal: " + obstacle)
                        .stream()
                        .toList()
                : List.of();
        return new Proposal(
                found.stream().map(each -> draft(each, names, brief)).toList(), false, notes, Usage.NONE, List.of());
    }

    /** Where the rule asks for more to keep its addresses' flags, its family is that of the rule without them. */
    private static List<Candidate> relatives(Rule rule, Prover prover, Deadline deadline) {
        Optional<Candidate> bare = AddressFlags.without(rule, new Search(prover, deadline));
        return Stream.concat(
                        bare.stream(),
                        Relatives.propose(bare.map(Candidate::rule).orElse(rule), prover, deadline).stream())
                .toList();
    }

    /** Where no rule suits all instances, the lead gets its own. A user's constants also get a precondition as they stand. */
    private static List<Candidate> constants(Rule rule, List<Pair> others, Search search) {
        List<Candidate> found = new ArrayList<>(SymbolizeConstants.propose(rule, search.covering(others)));
        if (found.isEmpty() && !others.isEmpty()) {
            found.addAll(SymbolizeConstants.propose(rule, search));
        }
        LearnPrecondition.weaker(rule, search).ifPresent(found::add);
        return found;
    }

    private static Draft draft(Candidate candidate, Optional<UserNames> names, Brief brief) {
        Rule rule = names.map(own -> own.restore(candidate.rule())).orElse(candidate.rule());
        boolean relearned = names.isPresent() && brief.stage() == Stage.CONSTANTS;
        return new Draft(
                rule.toString(), relearned ? UserNames.relearned(brief.requireRule(), rule) : candidate.change(), NAME);
    }
}
