package dev.foldsmith.differential;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Verdict;
import java.util.Arrays;

/** What the reader and the built-in verifier say of a text that LLVM accepts. */
record Opinion(Kind kind, String reason) {
    /** Pairs this small are decided within a fraction of this, or not for a long time. */
    private static final Effort EFFORT = Effort.of(100);

    /** To fail is to throw, or to call the text malformed. */
    enum Kind {
        VALID,
        VALID_NOUNDEF,
        INVALID,
        UNDECIDED,
        FAILED
    }

    static Opinion on(String text) {
        try {
            Verdict verdict = new BuiltinVerifier().verify(Claim.of(PairParser.parse(text)), EFFORT, true);
            Kind kind = switch (verdict.kind()) {
                case VALID -> Kind.VALID;
                case VALID_NOUNDEF -> Kind.VALID_NOUNDEF;
                case INVALID -> Kind.INVALID;
                case UNKNOWN, UNSUPPORTED -> Kind.UNDECIDED;
            };
            return new Opinion(kind, verdict.describe());
        } catch (Refusal refusal) {
            return new Opinion(
                    refusal.kind() == Refusal.Kind.UNSUPPORTED ? Kind.UNDECIDED : Kind.FAILED, refusal.reason());
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            return new Opinion(
                    Kind.FAILED,
                    e + " at " + Arrays.stream(e.getStackTrace()).limit(3).toList());
        }
    }

    boolean holds() {
        return kind == Kind.VALID || kind == Kind.VALID_NOUNDEF;
    }
}
