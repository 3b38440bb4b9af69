package dev.foldsmith.cli;

import dev.foldsmith.input.Instance;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.util.List;
import java.util.stream.Stream;

/**
 * What became of an instance.
 *
 * @param millis from the start of the instance's own work to its end, and its share of work done for several at once
 * @param rules the rule after each step of the trail, where the job ran in this process
 */
public record Result(Instance instance, Outcome outcome, long millis, List<Rule> rules) {
    public Result(Instance instance, Outcome outcome, long millis) {
        this(instance, outcome, millis, List.of());
    }

    /** How the input was read, and then the job's remarks. */
    List<String> notes() {
        return Stream.concat(instance.notes().stream(), outcome.notes().stream())
                .toList();
    }

    Result plus(long moreMillis) {
        return new Result(instance, outcome, millis + moreMillis, rules);
    }

    /** A fault is no claim about the pair, so it is reported as {@code unknown}, with its reason. */
    public String status() {
        return (outcome.status() == Status.FAILED ? Status.UNKNOWN : outcome.status()).label();
    }
}
