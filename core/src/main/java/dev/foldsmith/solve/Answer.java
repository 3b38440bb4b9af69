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
        public Term constant(Term variable) {
            return variable.owner().constant(variable.width(), values.getOrDefault(variable, BigInteger.ZERO));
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
