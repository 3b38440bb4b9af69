package dev.foldsmith.workflow;

import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.List;

/** Work for one kind of worker. A worker answers with events, or passes a candidate on as the next request. */
public sealed interface Request extends Message {
    Brief brief();

    /** What its candidate has cost so far. */
    default long millis() {
        return 0;
    }

    /** Its candidate, or else the instance. */
    default Draft draft() {
        return new Draft(brief().instance(), "", "");
    }

    /** Which kind of worker takes a request. */
    enum Worker {
        PROPOSER,
        SYNTAX_CHECKER,
        VERIFIER,
        PROFITABILITY,
        INSTANTIATOR
    }

    default Worker worker() {
        return switch (this) {
            case Propose _ -> Worker.PROPOSER;
            case CheckSyntax _ -> Worker.SYNTAX_CHECKER;
            case Verify _, ProveEveryWidth _, ProveWidths _, Confirm _, Lift _ -> Worker.VERIFIER;
            case Price _, PriceMachineRule _ -> Worker.PROFITABILITY;
            case Instantiate _ -> Worker.INSTANTIATOR;
        };
    }

    /**
     * Asks for candidates. The attempt counts from 0 within the stage, and the feedback is on the attempt before.
     *
     * @param spent what the job has asked of its model so far
     * @param widths the verdicts on the rule's widths, once they were tried
     * @param kin the rule's relatives so far
     */
    record Propose(
            Ticket ticket,
            Brief brief,
            int attempt,
            List<Event.Rejected> feedback,
            Usage spent,
            WidthTable widths,
            Kin kin)
            implements Request {
        /** A stored request may have no relatives. */
        public Propose {
            kin = kin == null ? Kin.NONE : kin;
        }

        public Propose(
                Ticket ticket,
                Brief brief,
                int attempt,
                List<Event.Rejected> feedback,
                Usage spent,
                WidthTable widths) {
            this(ticket, brief, attempt, feedback, spent, widths, Kin.NONE);
        }
    }

    /** Asks whether a draft is a well-formed rule. */
    record CheckSyntax(Ticket ticket, Brief brief, Draft draft) implements Request {}

    /** Asks whether a candidate is sound, covers the instance, and is more general than the rule so far. */
    record Verify(Ticket ticket, Brief brief, Draft draft, Rule candidate, long millis) implements Request {}

    /** Asks whether a proved candidate pays. It is broader where it covers more than the rule so far. */
    record Price(Ticket ticket, Brief brief, Draft draft, Rule candidate, boolean broader, long millis)
            implements Request {}

    /** Asks for the rule's widths: by one proof, or in chunks once that has had no answer. */
    record Instantiate(Ticket ticket, Brief brief, boolean inChunks, long millis) implements Request {}

    /** Asks for one proof of every width. Without an answer, the rule goes back to the instantiator. */
    record ProveEveryWidth(Ticket ticket, Brief brief) implements Request {}

    /** Asks for proofs at some widths, easiest first. Only a thorough chunk gets much solver time. */
    record ProveWidths(Ticket ticket, Brief brief, List<Widths> chunk, boolean thorough) implements Request {}

    /**
     * Asks for the published proof, and Alive2's word on it.
     *
     * @param relatives the rule's other members, where instances were given together and they may cover some
     */
    record Confirm(Ticket ticket, Brief brief, List<Rule> relatives) implements Request {
        /** A stored request may have no relatives. */
        public Confirm {
            relatives = relatives == null ? List.of() : relatives;
        }
    }

    /** Asks for the proved rule of a pair of assembly. */
    record Lift(Ticket ticket, Brief brief) implements Request {}

    /** Asks whether such a rule pays. */
    record PriceMachineRule(Ticket ticket, Brief brief, MachineRule rule, long millis) implements Request {}
}
