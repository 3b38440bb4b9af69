package dev.foldsmith.workflow;

/**
 * What one round did to the rule.
 *
 * @param change empty where the round kept the rule as it was
 * @param rule the rule after the change, in infix form
 * @param cutShort whether some of its work ran out of time
 */
public record Round(
        Stage stage, String change, String rule, String proposer, long millis, Usage usage, boolean cutShort) {}
