package dev.foldsmith.compare;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.verify.Verifier;
import java.util.function.ToIntFunction;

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
        if (candidate.pair().hasLoop() || current.pair().hasLoop()) {
            return ofLoops(candidate, current);
        }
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

    /** A loop is matched by what it computes, so two rules for one instance differ only in what their targets leave open. */
    private static Result ofLoops(Rule candidate, Rule current) {
        ToIntFunction<Rule> open = rule -> rule.constants().size()
                + Graph.all(Value.Sized.class, rule.pair().instructions()).size()
                - (int) rule.pair()
                        .attributes()
                        .filter(each -> !each.equals(Attributes.NONE))
                        .count();
        return candidate.pair().hasLoop() == current.pair().hasLoop()
                        && open.applyAsInt(candidate) > open.applyAsInt(current)
                ? new Result(Kind.BROADER, "the candidate leaves more of the loop open")
                : new Result(Kind.NOT_COVERING, "the candidate leaves no more of the loop open");
    }

    /** Whether the general rule is proved to fire wherever the specific one does at the given widths. */
    public static boolean covers(Rule general, Rule specific, Widths ofSpecific, Verifier verifier) {
        return !general.pair().hasLoop()
                && !specific.pair().hasLoop()
                && Implication.decide(general, specific, ofSpecific, verifier).kind() == Implication.Kind.HOLDS;
    }
}
