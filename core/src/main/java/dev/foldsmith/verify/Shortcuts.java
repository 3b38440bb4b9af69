package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Easier problems, each of which settles a claim in one direction, tried before the whole one. */
final class Shortcuts {
    /** The operations whose circuits are too large for a solver to compare two of them. */
    private static final Set<Op> ARITHMETIC =
            EnumSet.of(Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV, Op.FREM, Op.FMA, Op.FMULADD, Op.SQRT, Op.LDEXP);

    private Shortcuts() {}

    /** Most float identities are about signs and the order of operands, and hold however magnitudes are rounded. */
    static boolean holdsForAnyRounding(Claim claim, Effort effort) {
        if (claim.pair().instructions().stream().noneMatch(Shortcuts::isCostlyRounding)) {
            return false;
        }
        Refinement refinement = Refinement.forAnyRounding(claim);
        Term suspect = refinement.suspect();
        // With pointers, the whole query costs as much as that on the circuits, and would be paid twice where it fails.
        return withoutContext(refinement, suspect, effort) instanceof Answer.None
                || (refinement.typicalPointers().isEmpty()
                        && Solver.satisfy(suspect, effort.dividedBy(2)) instanceof Answer.None);
    }

    /** The formats below half, which only the search uses, are decided by evaluation. */
    private static boolean isCostlyRounding(Instruction instruction) {
        return ARITHMETIC.contains(instruction.op().base())
                && instruction.type().scalar().bits() >= Type.HALF.bits();
    }

    static Answer satisfy(Refinement refinement, Term suspect, Effort effort) {
        Answer answer = withTypicalPointers(refinement, suspect);
        if (answer instanceof Answer.Undecided) {
            answer = withoutContext(refinement, suspect, effort);
        }
        return answer instanceof Answer.Undecided ? Solver.satisfy(suspect, effort) : answer;
    }

    /** Whether tests alone find an input that looks like a counterexample. */
    static boolean failsTests(Refinement refinement, Term suspect) {
        return withTypicalPointers(refinement, suspect) instanceof Answer.Found
                || Solver.test(suspect) instanceof Answer.Found;
    }

    /** Random pointers are hardly ever valid, so counterexamples are first sought among well-behaved ones. */
    private static Answer withTypicalPointers(Refinement refinement, Term suspect) {
        Map<Term, Term> typical = refinement.typicalPointers();
        if (typical.isEmpty()
                || !(Solver.test(refinement.terms().substitute(suspect, term -> typical.getOrDefault(term, term)))
                        instanceof Answer.Found found)) {
            return Answer.UNDECIDED;
        }
        Map<Term, BigInteger> values = new HashMap<>(found.values());
        typical.forEach((variable, value) -> values.put(variable, value.value()));
        return new Answer.Found(values);
    }

    /** What holds for any value of the costly terms that both sides share also holds for their real values. */
    private static Answer withoutContext(Refinement refinement, Term suspect, Effort effort) {
        Set<Term> context = refinement.sharedContext();
        Terms terms = refinement.terms();
        Term loose = terms.substitute(
                suspect, term -> context.contains(term) && term.arity() > 0 ? terms.variable(term.width()) : term);
        return loose != suspect && Solver.satisfy(loose, effort.dividedBy(20)) instanceof Answer.None
                ? Answer.NONE
                : Answer.UNDECIDED;
    }
}
