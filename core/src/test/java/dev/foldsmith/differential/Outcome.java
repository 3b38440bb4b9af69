package dev.foldsmith.differential;

import dev.foldsmith.differential.Oracle.Inputs;
import java.util.Locale;

/** How the two verifiers' answers relate. A false proof or refutation is one in alive-tv's eyes, which may err too. */
enum Outcome {
    BOTH_PROVE,
    BOTH_REFUTE,
    ONLY_BUILTIN_PROVES,
    ONLY_BUILTIN_REFUTES,
    ONLY_ALIVE_DECIDES,
    NEITHER_DECIDES,
    FALSE_PROOF,
    FALSE_PROOF_FOR_UNDEF,
    FALSE_REFUTATION,
    FAILURE;

    static Outcome of(Opinion ours, Answer theirs, Inputs inputs) {
        boolean refuted = theirs.kind() == Answer.Kind.REFUTED;
        return switch (ours.kind()) {
            case FAILED -> FAILURE;
            case UNDECIDED -> refuted || theirs.holds() ? ONLY_ALIVE_DECIDES : NEITHER_DECIDES;
            case INVALID -> refuted ? BOTH_REFUTE : theirs.holds() ? FALSE_REFUTATION : ONLY_BUILTIN_REFUTES;
            case VALID, VALID_NOUNDEF -> {
                if (refuted) {
                    yield inputs == Inputs.WITH_UNDEF ? FALSE_PROOF_FOR_UNDEF : FALSE_PROOF;
                }
                yield theirs.holds() ? BOTH_PROVE : ONLY_BUILTIN_PROVES;
            }
        };
    }

    boolean isDifference() {
        return switch (this) {
            case FALSE_PROOF, FALSE_PROOF_FOR_UNDEF, FALSE_REFUTATION, FAILURE -> true;
            default -> false;
        };
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
