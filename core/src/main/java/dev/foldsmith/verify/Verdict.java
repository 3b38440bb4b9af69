package dev.foldsmith.verify;

import static java.util.stream.Collectors.joining;

import java.util.Map;

/**
 * A verifier's answer.
 *
 * @param reason for a refutation, what goes wrong; for no answer, why
 * @param counterexample each input's name with its sigil, and its value as LLVM writes it
 * @param results for a refutation, what the source and the target give, where that is known
 */
public record Verdict(
        Kind kind, String reason, Map<String, String> counterexample, Map<String, String> results, String prover) {
    /** What is claimed. */
    public enum Kind {
        VALID,
        VALID_NOUNDEF,
        INVALID,
        UNKNOWN,
        UNSUPPORTED
    }

    public static Verdict of(Kind kind, String reason, String prover) {
        return new Verdict(kind, reason, Map.of(), Map.of(), prover);
    }

    /** Whether the target refines the source on all inputs, undef perhaps aside. */
    public boolean holds() {
        return kind == Kind.VALID || kind == Kind.VALID_NOUNDEF;
    }

    /** Whether some input stands in the way of a proof, even if it is too doubtful for a refutation. */
    public boolean hasCounterexample() {
        return kind == Kind.INVALID || !results.isEmpty() || !counterexample.isEmpty();
    }

    /** The reason and the counterexample on one line. */
    public String describe() {
        return reason
                + (counterexample.isEmpty() ? "" : " for " + list(counterexample))
                + (results.isEmpty() ? "" : ": " + list(results));
    }

    private static String list(Map<String, String> values) {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + " = " + entry.getValue())
                .collect(joining(", "));
    }
}
