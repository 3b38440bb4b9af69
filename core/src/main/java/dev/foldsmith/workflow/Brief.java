package dev.foldsmith.workflow;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.rule.Rule;
import org.jspecify.annotations.Nullable;

/**
 * What a worker needs to know of a job, so that it keeps no state.
 *
 * @param instance the pair as IR text
 * @param rule the best rule so far, absent only while the instance is checked
 * @param remainingMillis what is left of the budget
 */
public record Brief(
        Stage stage,
        Options options,
        String instance,
        @Nullable Rule rule,
        long remainingMillis) {
    public Rule requireRule() {
        return requireNonNull(rule, "a rule after the instance's check");
    }
}
