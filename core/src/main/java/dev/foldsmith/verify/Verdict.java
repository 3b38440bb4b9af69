package dev.foldsmith.verify;

import java.util.List;
import java.util.Optional;

/** A verifier's answer. */
public sealed interface Verdict {
    /** What is claimed, in the words that users see. */
    enum Kind {
        VALID,
        VALID_NOUNDEF,
        INVALID,
        UNKNOWN,
        UNSUPPORTED
    }

    /** The target refines the source. Unless it is undef-safe, nothing is known of undef inputs. Where there are loops, the invariant has a line for each. */
    record Proved(boolean undefSafe, String prover, List<String> invariant) implements Verdict {
        public Proved(boolean undefSafe, String prover) {
            this(undefSafe, prover, List.of());
        }
    }

    /** The target refines the source, except on an undef input. */
    record RefutedByUndef(Counterexample example, String prover) implements Verdict {}

    record Refuted(Counterexample example, String prover) implements Verdict {}

    /** An input stands in the way of a proof, but is too doubtful for a refutation. */
    record InDoubt(Counterexample example, String prover) implements Verdict {}

    record Unknown(String reason, String prover) implements Verdict {}

    record Unsupported(String reason, String prover) implements Verdict {}

    String prover();

    default List<String> invariant() {
        return List.of();
    }

    default Kind kind() {
        return switch (this) {
            case Proved proved -> proved.undefSafe() ? Kind.VALID : Kind.VALID_NOUNDEF;
            case RefutedByUndef _ -> Kind.VALID_NOUNDEF;
            case Refuted _ -> Kind.INVALID;
            case InDoubt _, Unknown _ -> Kind.UNKNOWN;
            case Unsupported _ -> Kind.UNSUPPORTED;
        };
    }

    /** Whether the target refines the source on all inputs, undef perhaps aside. */
    default boolean holds() {
        return this instanceof Proved || this instanceof RefutedByUndef;
    }

    /** What goes wrong, or why there is no answer. */
    default String reason() {
        return counterexample().map(Counterexample::reason).orElse("");
    }

    default Optional<Counterexample> counterexample() {
        return switch (this) {
            case RefutedByUndef refuted -> Optional.of(refuted.example());
            case Refuted refuted -> Optional.of(refuted.example());
            case InDoubt doubt -> Optional.of(doubt.example());
            case Proved _, Unknown _, Unsupported _ -> Optional.empty();
        };
    }

    /** Whether the claim fails for certain, if only on undef. */
    default boolean isRefuted() {
        return this instanceof Refuted || this instanceof RefutedByUndef;
    }

    /** The reason and the counterexample on one line. */
    default String describe() {
        return counterexample().map(Counterexample::describe).orElseGet(this::reason);
    }
}
