package dev.foldsmith.solve;

import dev.foldsmith.solve.IntegerSolver.Int;
import dev.foldsmith.solve.IntegerSolver.Truth;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A term as a formula over unbounded integers. Products and quotients, which bit-blasting cannot do at real widths, are then
 * plain algebra. What has no such form, as bitwise operations mostly don't, is any number in range, so only "no solution"
 * carries over.
 */
final class Arithmetic {
    /** A contradiction comes early or never, so this much work and an eighth of the rest is all that it gets. */
    private static final int LEAST_WORK = 15;

    private final IntegerSolver solver;
    private final boolean signed;
    private final Map<Term, Int> numbers = new HashMap<>();
    private final Map<Term, Truth> truths = new HashMap<>();
    private final Map<List<Object>, Division> divisions = new HashMap<>();

    private record Division(Int quotient, Int remainder) {}

    /** Values are held in the one signedness that the goal's products and quotients mostly have. */
    private Arithmetic(IntegerSolver solver, List<Term> cone) {
        this.solver = solver;
        this.signed = cone.stream().anyMatch(term -> isSigned(term.kind()));
    }

    static Answer refute(Term goal, Effort effort) {
        List<Term> cone = Terms.cone(List.of(goal));
        if (effort.work() == 0 || cone.stream().noneMatch(Arithmetic::isWideProduct)) {
            return Answer.UNDECIDED;
        }
        Effort share = new Effort(Math.min(effort.work(), LEAST_WORK + effort.work() / 8), effort.limitMillis() / 2);
        return IntegerSolver.session(share, solver -> {
                    solver.assume(new Arithmetic(solver, cone).truth(goal));
                    return Optional.of(Answer.NONE).filter(_ -> solver.check() instanceof IntegerSolver.Contradiction);
                })
                .orElse(Answer.UNDECIDED);
    }

    private static boolean isSigned(Term.Kind kind) {
        return kind == Term.Kind.SDIV || kind == Term.Kind.SREM || kind == Term.Kind.SMULO;
    }

    private static boolean isWideProduct(Term term) {
        return switch (term.kind()) {
            case MUL, UDIV, SDIV, UREM, SREM -> term.width() > Byte.SIZE;
            default -> false;
        };
    }

    private Int power(int exponent) {
        return solver.constant(BigInteger.ONE.shiftLeft(exponent));
    }

    private Truth fits(Int value, int width, boolean asSigned) {
        Int end = power(asSigned ? width - 1 : width);
        return value.atLeast(asSigned ? end.times(-1) : solver.constant(0)).and(value.below(end));
    }

    private Int any(int width) {
        Int value = solver.anyInt();
        solver.assume(fits(value, width, signed));
        return value;
    }

    /** The number in range that is congruent to an exact result. */
    private Int wrap(Int exact, int width) {
        Int value = any(width);
        solver.assume(exact.eq(value.plus(power(width).times(solver.anyInt()))));
        solver.assume(fits(exact, width, signed).implies(exact.eq(value)));
        return value;
    }

    /** The same, for a result that is out of range by at most one turn. */
    private Int wrapOnce(Int exact, int width) {
        return fits(exact, width, signed)
                .ite(exact, exact.below(0).ite(exact.plus(power(width)), exact.minus(power(width))));
    }

    private Int view(Term term, boolean asSigned) {
        Int value = number(term);
        if (asSigned == signed) {
            return value;
        }
        return signed
                ? value.below(0).ite(value.plus(power(term.width())), value)
                : value.atLeast(power(term.width() - 1)).ite(value.minus(power(term.width())), value);
    }

    private Truth truth(Term term) {
        Truth known = truths.get(term);
        if (known == null) {
            Term a = term.arity() == 0 ? term : term.arg(0);
            Term b = term.arity() < 2 ? a : term.arg(1);
            boolean asSigned = term.kind() == Term.Kind.SLT || term.kind() == Term.Kind.SMULO;
            known = switch (term.kind()) {
                case CONSTANT -> solver.constant(!term.isZeroConstant());
                case NOT -> truth(a).not();
                case AND -> truth(a).and(truth(b));
                case OR -> truth(a).or(truth(b));
                case XOR -> truth(a).iff(truth(b)).not();
                case ITE -> truth(a).ite(truth(b), truth(term.arg(2)));
                case EQ -> number(a).eq(number(b));
                case ULT, SLT -> view(a, asSigned).below(view(b, asSigned));
                case UMULO, SMULO ->
                    fits(view(a, asSigned).times(view(b, asSigned)), a.width(), asSigned)
                            .not();
                case EXTRACT ->
                    term.offset() == a.width() - 1
                            ? view(a, true).below(0)
                            : slice(term).eq(0).not();
                default -> solver.anyTruth();
            };
            truths.put(term, known);
        }
        return known;
    }

    private Int number(Term term) {
        Int known = numbers.get(term);
        if (known == null) {
            known = term.width() == 1
                    ? truth(term).ite(solver.constant(signed ? -1 : 1), solver.constant(0))
                    : translate(term);
            numbers.put(term, known);
        }
        return known;
    }

    private Int translate(Term term) {
        int width = term.width();
        Term a = term.arity() == 0 ? term : term.arg(0);
        Term b = term.arity() < 2 ? a : term.arg(1);
        return switch (term.kind()) {
            case CONSTANT -> {
                Int bits = solver.constant(term.value());
                yield signed && term.value().testBit(width - 1) ? bits.minus(power(width)) : bits;
            }
            case NOT -> (signed ? solver.constant(-1) : power(width).plus(-1)).minus(number(a));
            case ADD -> wrapOnce(number(a).plus(number(b)), width);
            case SUB -> wrapOnce(number(a).minus(number(b)), width);
            case MUL -> wrap(number(a).times(number(b)), width);
            case ITE -> truth(a).ite(number(b), number(term.arg(2)));
            case SEXT -> signed ? number(a) : wrapOnce(view(a, true), width);
            case EXTRACT -> slice(term);
            case CONCAT -> number(a).times(power(b.width())).plus(view(b, false));
            case UDIV, SDIV -> wrapOnce(divide(a, b, isSigned(term.kind())).quotient(), width);
            case UREM, SREM -> wrapOnce(divide(a, b, isSigned(term.kind())).remainder(), width);
            case AND ->
                b.isConstant() && b.add(1).value().bitCount() == 1
                        ? number(a.extract(0, b.value().bitLength()).resize(width))
                        : any(width);
            default -> any(width);
        };
    }

    private Int slice(Term term) {
        Int high = number(term.arg(0));
        if (term.offset() > 0) {
            Int whole = high;
            high = solver.anyInt();
            solver.assume(fits(whole.minus(high.times(power(term.offset()))), term.offset(), false));
        }
        return term.offset() + term.width() == term.arg(0).width() ? high : wrap(high, term.width());
    }

    /** Rounds toward zero. The results are any numbers in range where the divisor is zero. */
    private Division divide(Term dividend, Term divisor, boolean asSigned) {
        Int a = view(dividend, asSigned);
        Int b = view(divisor, asSigned);
        return divisions.computeIfAbsent(List.of(dividend, divisor, asSigned), _ -> {
            Int quotient = solver.anyInt();
            Int remainder = solver.anyInt();
            Int size = asSigned ? b.below(0).ite(b.times(-1), b) : b;
            Int rest = asSigned ? a.below(0).ite(remainder.times(-1), remainder) : remainder;
            Truth divides =
                    a.eq(quotient.times(b).plus(remainder)).and(rest.atLeast(0)).and(rest.below(size));
            Truth inRange = fits(quotient, dividend.width(), asSigned).and(fits(remainder, dividend.width(), asSigned));
            solver.assume(b.eq(0).ite(inRange, divides));
            return new Division(quotient, remainder);
        });
    }
}
