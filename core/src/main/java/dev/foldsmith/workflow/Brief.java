package dev.foldsmith.workflow;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a worker needs to know of a job, so that it keeps no state.
 *
 * @param instance the pair as IR text, or the file of the rule that is proved again
 * @param rule the best rule so far, absent only while the instance is checked
 * @param remainingMillis what is left of the budget
 * @param recheck whether the job only proves a given rule again
 */
public record Brief(
        Stage stage,
        Options options,
        String instance,
        @Nullable Rule rule,
        long remainingMillis,
        boolean recheck) {
    /** The brief of a job that generalizes. */
    public Brief(Stage stage, Options options, String instance, @Nullable Rule rule, long remainingMillis) {
        this(stage, options, instance, rule, remainingMillis, false);
    }

    public Rule requireRule() {
        return requireNonNull(rule, "a rule after the instance's check");
    }

    public Brief within(long millis) {
        return new Brief(stage, options, instance, rule, millis, recheck);
    }

    /** The widths that a rule which is proved again used to claim. They are to be tried, and not believed. */
    public List<Widths> formerWidths() {
        return recheck ? Rule.parse(instance).evidence().claimed().proved() : List.of();
    }
}
