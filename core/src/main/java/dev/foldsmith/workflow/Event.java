package dev.foldsmith.workflow;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The end of one item of work. Only the first event for a ticket counts. */
public sealed interface Event extends Message {
    /** The worker time that the item took. */
    long millis();

    /** Whether it reports a proof or a refutation by another revision of the verifier. */
    default boolean isOutdated() {
        return switch (this) {
            case Accepted accepted -> accepted.rule().evidence().isStale();
            case WidthsTried tried -> tried.revision() != Evidence.REVISION;
            case Confirmed confirmed -> confirmed.revision() != Evidence.REVISION;
            case Rejected rejected -> rejected.revision() != Evidence.REVISION;
            case Lifted lifted -> !MachineRule.isProved(lifted.rule().file());
            case FannedOut _, Faulted _ -> false;
        };
    }

    /**
     * A round's opening request became items 1 to {@code count}.
     *
     * @param again whether the proposer wants another attempt at this stage, with feedback
     * @param notes what the user should know of how the proposer fared
     * @param predicate a proposed width predicate, or none
     */
    record FannedOut(
            Ticket ticket,
            long millis,
            int count,
            boolean again,
            List<String> notes,
            Usage usage,
            List<WidthCondition> predicate)
            implements Event {
        /** The time that counts against the budget, which waiting for a model does not. */
        long workMillis() {
            return millis - usage.waitMillis();
        }
    }

    /** A candidate passed every check. A rule that is only proved again is not priced. */
    record Accepted(
            Ticket ticket,
            long millis,
            Draft draft,
            Rule rule,
            boolean broader,
            @Nullable Pricing pricing) implements Event {}

    /** A candidate failed a check. */
    record Rejected(
            Ticket ticket,
            long millis,
            Draft draft,
            Cause cause,
            String reason,
            Map<String, String> counterexample,
            @Nullable Pricing pricing,
            int revision)
            implements Event {
        public Rejected(
                Ticket ticket,
                long millis,
                Draft draft,
                Cause cause,
                String reason,
                Map<String, String> counterexample,
                @Nullable Pricing pricing) {
            this(ticket, millis, draft, cause, reason, counterexample, pricing, Evidence.REVISION);
        }

        public Rejected(Request request, long millis, Cause cause, String reason) {
            this(request.ticket(), millis, request.draft(), cause, reason, Map.of(), null);
        }

        /** Which check. */
        public enum Cause {
            MALFORMED,
            UNSUPPORTED,
            INVALID,
            /** Alive2 refutes a relative that the built-in verifier proved. The draft is its rule file. */
            DISPUTED,
            VACUOUS,
            UNKNOWN,
            MISSES_INSTANCE,
            NOT_BROADER,
            UNPROFITABLE
        }
    }

    /**
     * Some widths were tried. Those in neither list are unknown, or have no instance of the rule.
     *
     * @param everyWidth one proof that covers the proved widths and all others, if there is one
     */
    record WidthsTried(
            Ticket ticket,
            long millis,
            List<Widths> proved,
            List<Widths> refuted,
            boolean undefSafe,
            @Nullable WidthProof everyWidth,
            int revision)
            implements Event {
        public WidthsTried(Ticket ticket, long millis, List<Widths> proved, List<Widths> refuted, boolean undefSafe) {
            this(ticket, millis, proved, refuted, undefSafe, null, Evidence.REVISION);
        }

        /** What proved the rule at every width, and under which width predicate. */
        public record WidthProof(ProofMethod method, List<WidthCondition> predicate) {}
    }

    /**
     * The rule's proof as plain IR, and Alive2's word on it. A refutation has a reason.
     *
     * @param notes which of the job's other instances the rule covers
     */
    record Confirmed(
            Ticket ticket,
            long millis,
            String proof,
            Evidence.Confirmation confirmation,
            @Nullable String refutation,
            int revision,
            List<String> notes)
            implements Event {
        /** A stored event may have no notes. */
        public Confirmed {
            notes = notes == null ? List.of() : notes;
        }

        public Confirmed noting(List<String> others) {
            return new Confirmed(ticket, millis, proof, confirmation, refutation, revision, others);
        }

        public Confirmed(
                Ticket ticket,
                long millis,
                String proof,
                Evidence.Confirmation confirmation,
                @Nullable String refutation) {
            this(ticket, millis, proof, confirmation, refutation, Evidence.REVISION, List.of());
        }
    }

    /** A pair of assembly has a rule that is proved and pays. */
    record Lifted(Ticket ticket, long millis, MachineRule rule, Pricing pricing) implements Event {}

    /** The work could not be done. */
    record Faulted(Ticket ticket, long millis, String reason) implements Event {}
}
