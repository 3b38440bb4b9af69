package dev.foldsmith.semantics;

import dev.foldsmith.ir.Type;
import dev.foldsmith.term.Term;

/** What lowering one lane of one instruction may do besides giving a value. */
interface LaneScope {
    /** Behaviour is undefined where the instruction runs and the condition holds. */
    void undefinedIf(Term condition);

    /** How float results are worked out. */
    Rounding rounding();

    /** Any bits. */
    Term choose(int width);

    /** The terms only approximate what may happen here. */
    void approximate(String construct);

    /** Whether LangRef's reading holds, and not Alive2's. A proof covers both. */
    Term reading(String difference);

    /** The fraction of a quiet NaN that the machine may give besides the preferred one. */
    Term extraPayload(Type.Fp format);
}
