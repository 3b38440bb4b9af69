package dev.foldsmith.compare;

import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.verify.Verifier;

/** Compares rules by where they fire: by implication between their conditions, and not by their text. */
public final class Generality {
    /** How a candidate stands to the current rule. */
    public enum Kind {
        /** It fires wherever the current rule does, and somewhere else. */
        BROADER,
        EQUAL,
        /** There is a place where only the current rule fires. */
        NOT_COVERING,
        UNKNOWN
    }

    /** The answer, and a sentence that says why. */
    public record Result(Kind kind, String reason) {}

    private Generality() {}

    /** Compares at the instance's widths. */
    public static Result compare(Rule candidate, Rule current, Verifier verifier) {
        Implication.Answer forward = Implication.decide(candidate, current, current.instanceWidths(), verifier);
        if (forward.kind() == Implication.Kind.FAILS) {
            return new Result(
                    Kind.NOT_COVERING, "the candidate misses cases that the current rule covers: " + forward.reason());
        } else if (forward.kind() == Implication.Kind.UNKNOWN) {
            return new Result(
                    Kind.UNKNOWN,
                    "it could not be proved that the candidate covers the current rule: " + forward.reason());
        }
        Implication.Answer back = Implication.decide(current, candidate, candidate.instanceWidths(), verifier);
        return switch (back.kind()) {
            case HOLDS -> new Result(Kind.EQUAL, "the candidate fires exactly where the current rule does");
            case FAILS ->
                new Result(Kind.BROADER, "the current rule misses cases that the candidate covers: " + back.reason());
            case UNKNOWN ->
                new Result(
                        Kind.UNKNOWN,
                        "the candidate covers the current rule, but was not shown to be broader: " + back.reason());
        };
    }

    /** Whether the general rule is proved to fire wherever the specific one does at the given widths. */
    public static boolean covers(Rule general, Rule specific, Widths ofSpecific, Verifier verifier) {
        return Implication.decide(general, specific, ofSpecific, verifier).kind() == Implication.Kind.HOLDS;
    }
}
