package dev.foldsmith.semantics;

import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.term.Term;
import java.util.List;

/**
 * Supplies what an instruction leaves open: the result of a freeze, a NaN's payload, the sign of a zero under
 * {@code nsz}. The target may choose anything, so its choices are variables. The source needs only some choice to
 * match, so a verifier tries guesses.
 */
@FunctionalInterface
public interface Choices {
    Term choose(Site site);

    /** Where a choice is made: by which operation, on which bits, in which lane of its result. */
    record Site(Op op, Type type, List<Term> operands, int width, int lane, boolean floating) {}
}
