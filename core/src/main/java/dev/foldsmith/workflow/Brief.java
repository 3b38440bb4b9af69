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
 * @param remainingMillis the worker time that the round, or this item of it, may take
 * @param recheck whether the job only proves a given rule again
 */
public record Brief(
        Stage stage,
        Options options,
        String instance,
        @Nullable Rule rule,
        long remainingMillis,
        boolean recheck) {
    public Rule requireRule() {
        return requireNonNull(rule, "a rule after the instance's check");
    }

    /** What a proposer may spend. A fifth is kept back for checking what it found. */
    public long proposingMillis() {
        return remainingMillis - remainingMillis / 5;
    }

    /** The brief of each item of a round. Items may run side by side, so each gets an equal share of what is left. */
    public Brief sharedBy(Event.FannedOut items) {
        long share = (remainingMillis - items.workMillis()) / Math.max(1, items.count());
        return new Brief(stage, options, instance, rule, share, recheck);
    }

    /** The widths that a rule which is proved again used to claim. They are to be tried, and not believed. */
    public List<Widths> formerWidths() {
        return recheck ? Rule.parse(instance).evidence().claimed().proved() : List.of();
    }

    /** The brief for work on one of the rule's relatives. */
    public Brief about(Rule relative) {
        return new Brief(stage, options, instance, relative, remainingMillis, recheck);
    }
}
