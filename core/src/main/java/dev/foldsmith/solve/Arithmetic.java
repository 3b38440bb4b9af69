package dev.foldsmith.solve;

import com.microsoft.z3.ArithExpr;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.IntExpr;
import com.microsoft.z3.IntSort;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A term as a formula over unbounded integers. Products and quotients, which bit-blasting cannot do at real widths, are then
 * plain algebra. What has no such form, as bitwise operations mostly don't, is any number in range, so only "no solution"
 * carries over.
 */
final class Arithmetic {
    private final Context z3;
    private final boolean signed;
    private final List<BoolExpr> axioms = new ArrayList<>();
    private final Map<Term, ArithExpr<IntSort>> numbers = new HashMap<>();
    private final Map<Term, BoolExpr> truths = new HashMap<>();
    private final Map<List<Object>, List<ArithExpr<IntSort>>> divisions = new HashMap<>();
    private int fresh;

    /** Values are held in the one signedness that the goal's products and quotients mostly have. */
    Arithmetic(Context z3, Term goal) {
        this.z3 = z3;
        this.signed = Terms.cone(List.of(goal)).stream()
                .anyMatch(term -> term.kind() == Term.Kind.SDIV
                        || term.kind() == Term.Kind.SREM
                        || term.kind() == Term.Kind.SMULO);
        axioms.add(truth(goal));
    }

    /** Whether the goal has what this form is good at. */
    static boolean suits(Term goal) {
        return Terms.cone(List.of(goal)).stream()
                .anyMatch(term -> term.width() > 8
                        && switch (term.kind()) {
                            case MUL, UDIV, SDIV, UREM, SREM -> true;
                            default -> false;
                        });
    }

    BoolExpr[] formulas() {
        return axioms.toArray(BoolExpr[]::new);
    }

    private IntExpr constant(BigInteger value) {
        return z3.mkInt(value.toString());
    }

    private IntExpr power(int exponent) {
        return constant(BigInteger.ONE.shiftLeft(exponent));
    }

    private ArithExpr<IntSort> plus(ArithExpr<IntSort> a, ArithExpr<IntSort> b) {
        return z3.mkAdd(pair(a, b));
    }

    private ArithExpr<IntSort> minus(ArithExpr<IntSort> a, ArithExpr<IntSort> b) {
        return z3.mkSub(pair(a, b));
    }

    private ArithExpr<IntSort> times(ArithExpr<IntSort> a, ArithExpr<IntSort> b) {
        return z3.mkMul(pair(a, b));
    }

    @SuppressWarnings("unchecked") // Z3 takes its operands as a generic array.
    private static ArithExpr<IntSort>[] pair(ArithExpr<IntSort> a, ArithExpr<IntSort> b) {
        return (ArithExpr<IntSort>[]) new ArithExpr<?>[] {a, b};
    }

    private ArithExpr<IntSort> choose(BoolExpr condition, ArithExpr<IntSort> then, ArithExpr<IntSort> otherwise) {
        return (ArithExpr<IntSort>) z3.mkITE(condition, then, otherwise);
    }

    private BoolExpr both(BoolExpr... all) {
        return z3.mkAnd(all);
    }

    private BoolExpr isNegative(ArithExpr<IntSort> value) {
        return z3.mkLt(value, z3.mkInt(0));
    }

    private BoolExpr fits(ArithExpr<IntSort> value, int width, boolean asSigned) {
        return both(
                z3.mkGe(value, asSigned ? z3.mkUnaryMinus(power(width - 1)) : z3.mkInt(0)),
                z3.mkLt(value, power(asSigned ? width - 1 : width)));
    }

    private IntExpr any() {
        return z3.mkIntConst("n" + fresh++);
    }

    private ArithExpr<IntSort> any(int width) {
        IntExpr value = any();
        axioms.add(fits(value, width, signed));
        return value;
    }

    /** The number in range that is congruent to an exact result. */
    private ArithExpr<IntSort> wrap(ArithExpr<IntSort> exact, int width) {
        ArithExpr<IntSort> value = any(width);
        axioms.add(z3.mkEq(exact, plus(value, times(power(width), any()))));
        axioms.add(z3.mkImplies(fits(exact, width, signed), z3.mkEq(exact, value)));
        return value;
    }

    /** The same, for a result that is out of range by at most one turn. */
    private ArithExpr<IntSort> wrapOnce(ArithExpr<IntSort> exact, int width) {
        return choose(
                fits(exact, width, signed),
                exact,
                choose(isNegative(exact), plus(exact, power(width)), minus(exact, power(width))));
    }

    private ArithExpr<IntSort> view(Term term, boolean asSigned) {
        ArithExpr<IntSort> value = number(term);
        if (asSigned == signed) {
            return value;
        }
        return signed
                ? choose(isNegative(value), plus(value, power(term.width())), value)
                : choose(z3.mkGe(value, power(term.width() - 1)), minus(value, power(term.width())), value);
    }

    private BoolExpr truth(Term term) {
        BoolExpr known = truths.get(term);
        if (known == null) {
            Term a = term.arity() == 0 ? term : term.arg(0);
            Term b = term.arity() < 2 ? a : term.arg(1);
            known = switch (term.kind()) {
                case CONSTANT -> z3.mkBool(!term.isZeroConstant());
                case NOT -> z3.mkNot(truth(a));
                case AND -> both(truth(a), truth(b));
                case OR -> z3.mkOr(new BoolExpr[] {truth(a), truth(b)});
                case XOR -> z3.mkXor(truth(a), truth(b));
                case ITE -> (BoolExpr) z3.mkITE(truth(a), truth(b), truth(term.arg(2)));
                case EQ -> z3.mkEq(number(a), number(b));
                case ULT, SLT -> z3.mkLt(view(a, term.kind() == Term.Kind.SLT), view(b, term.kind() == Term.Kind.SLT));
                case UMULO, SMULO -> {
                    boolean asSigned = term.kind() == Term.Kind.SMULO;
                    yield z3.mkNot(fits(times(view(a, asSigned), view(b, asSigned)), a.width(), asSigned));
                }
                case EXTRACT ->
                    term.offset() == a.width() - 1
                            ? isNegative(view(a, true))
                            : z3.mkNot(z3.mkEq(slice(term), z3.mkInt(0)));
                default -> z3.mkBoolConst("b" + term.id());
            };
            truths.put(term, known);
        }
        return known;
    }

    private ArithExpr<IntSort> number(Term term) {
        ArithExpr<IntSort> known = numbers.get(term);
        if (known == null) {
            known = term.width() == 1 ? choose(truth(term), z3.mkInt(signed ? -1 : 1), z3.mkInt(0)) : translate(term);
            numbers.put(term, known);
        }
        return known;
    }

    private ArithExpr<IntSort> translate(Term term) {
        int width = term.width();
        Term a = term.arity() == 0 ? term : term.arg(0);
        Term b = term.arity() < 2 ? a : term.arg(1);
        return switch (term.kind()) {
            case CONSTANT ->
                constant(
                        signed && term.value().testBit(width - 1)
                                ? term.value().subtract(BigInteger.ONE.shiftLeft(width))
                                : term.value());
            case NOT -> minus(signed ? z3.mkInt(-1) : minus(power(width), z3.mkInt(1)), number(a));
            case ADD -> wrapOnce(plus(number(a), number(b)), width);
            case SUB -> wrapOnce(minus(number(a), number(b)), width);
            case MUL -> wrap(times(number(a), number(b)), width);
            case ITE -> choose(truth(a), number(b), number(term.arg(2)));
            case SEXT -> signed ? number(a) : wrapOnce(view(a, true), width);
            case EXTRACT -> slice(term);
            case CONCAT -> plus(times(number(a), power(b.width())), view(b, false));
            case UDIV, UREM, SDIV, SREM -> {
                boolean asSigned = term.kind() == Term.Kind.SDIV || term.kind() == Term.Kind.SREM;
                ArithExpr<IntSort> exact = divide(a, b, asSigned)
                        .get(term.kind() == Term.Kind.UDIV || term.kind() == Term.Kind.SDIV ? 0 : 1);
                yield wrapOnce(exact, width);
            }
            case AND ->
                b.isConstant() && b.add(1).value().bitCount() == 1
                        ? number(a.extract(0, b.value().bitLength()).resize(width))
                        : any(width);
            default -> any(width);
        };
    }

    private ArithExpr<IntSort> slice(Term term) {
        ArithExpr<IntSort> high = number(term.arg(0));
        if (term.offset() > 0) {
            ArithExpr<IntSort> whole = high;
            high = any();
            axioms.add(fits(minus(whole, times(high, power(term.offset()))), term.offset(), false));
        }
        return term.offset() + term.width() == term.arg(0).width() ? high : wrap(high, term.width());
    }

    /** The quotient and the remainder, rounding toward zero. They are any numbers in range where the divisor is zero. */
    private List<ArithExpr<IntSort>> divide(Term dividend, Term divisor, boolean asSigned) {
        ArithExpr<IntSort> a = view(dividend, asSigned);
        ArithExpr<IntSort> b = view(divisor, asSigned);
        return divisions.computeIfAbsent(List.of(dividend, divisor, asSigned), _ -> {
            ArithExpr<IntSort> quotient = any();
            ArithExpr<IntSort> remainder = any();
            ArithExpr<IntSort> size = asSigned ? choose(isNegative(b), z3.mkUnaryMinus(b), b) : b;
            ArithExpr<IntSort> rest =
                    asSigned ? choose(isNegative(a), z3.mkUnaryMinus(remainder), remainder) : remainder;
            BoolExpr divides = both(
                    z3.mkEq(a, plus(times(quotient, b), remainder)), z3.mkGe(rest, z3.mkInt(0)), z3.mkLt(rest, size));
            BoolExpr inRange =
                    both(fits(quotient, dividend.width(), asSigned), fits(remainder, dividend.width(), asSigned));
            axioms.add((BoolExpr) z3.mkITE(z3.mkEq(b, z3.mkInt(0)), inRange, divides));
            return List.of(quotient, remainder);
        });
    }
}
