package dev.foldsmith.solve;

import dev.foldsmith.term.Term;
import java.math.BigInteger;
import java.util.Map;

/** Whether some values make a term true. */
public sealed interface Answer {
    Answer NONE = new None();
    Answer UNDECIDED = new Undecided();

    /** These do. A variable that is not listed is zero. */
    record Found(Map<Term, BigInteger> values) implements Answer {
        /** A variable's value. Any other term is itself. */
        public Term constant(Term term) {
            return term.kind() == Term.Kind.VARIABLE
                    ? term.owner().constant(term.width(), values.getOrDefault(term, BigInteger.ZERO))
                    : term;
        }

        public BigInteger evaluate(Term term) {
            return term.owner().substitute(term, this::constant).value();
        }
    }

    /** None do, which is proved. */
    record None() implements Answer {}

    /** The effort did not suffice. */
    record Undecided() implements Answer {}
}
