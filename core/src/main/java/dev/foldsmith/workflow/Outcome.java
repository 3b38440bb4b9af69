package dev.foldsmith.workflow;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The end of a job.
 *
 * @param reason why there is no rule, or empty
 * @param proof the rule as one plain IR pair
 * @param instancePricing what the instance's own functions cost
 * @param rulePricing what the rule's functions cost with the instance's constants
 * @param millis the worker time spent
 * @param exhausted whether the budget cut the job short
 * @param kin the rule's relatives
 * @param machineRule the rule of a pair of assembly, which has no other
 */
public record Outcome(
        Status status,
        String reason,
        Map<String, String> counterexample,
        @Nullable Rule rule,
        String proof,
        @Nullable Pricing instancePricing,
        @Nullable Pricing rulePricing,
        List<Round> trail,
        List<String> notes,
        long millis,
        boolean exhausted,
        Kin kin,
        @Nullable MachineRule machineRule) {
    /** A stored outcome may have no relatives. */
    public Outcome {
        kin = kin == null ? Kin.NONE : kin;
    }

    /** The rule and its proved relatives, where there is a rule. */
    public Optional<Family> family() {
        return Optional.ofNullable(rule).map(lead -> Family.of(lead, kin.rules()));
    }

    /** What the job asked of its model. */
    public Usage usage() {
        return Usage.of(trail);
    }

    /** The outcome of an instance that could not be read or checked. */
    public static Outcome refused(Status status, String reason) {
        return new Outcome(
                status, reason, Map.of(), null, "", null, null, List.of(), List.of(), 0, false, Kin.NONE, null);
    }

    public static Outcome refused(Refusal refusal, String source) {
        return refused(
                refusal.kind() == Refusal.Kind.MALFORMED ? Status.MALFORMED : Status.UNSUPPORTED,
                refusal.describe(source));
    }
}
