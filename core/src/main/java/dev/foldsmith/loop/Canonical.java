package dev.foldsmith.loop;

import dev.foldsmith.term.Term;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Writes sums and products as polynomials, so that what two loops compute in different ways becomes one term. A constant moves
 * out of an extension where the known facts rule out wrapping: {@code zext(i + 1)} becomes {@code zext(i) + 1}.
 */
final class Canonical implements UnaryOperator<Term> {
    /** Multiplying out more than this makes a query harder, not easier. */
    private static final int MAX_PRODUCTS = 32;

    private static final int MAX_DEGREE = 4;

    private final Predicate<Term> known;
    private final Map<Term, Term> done = new HashMap<>();
    private final Map<Low, Polynomial> sums = new HashMap<>();

    private record Low(Term term, int bits) {}

    /** @param known whether a truth is sure to hold wherever the results are used */
    Canonical(Predicate<Term> known) {
        this.known = known;
    }

    @Override
    public Term apply(Term term) {
        Term result = done.get(term);
        if (result == null) {
            if (term.kind() == Term.Kind.EQ) {
                Polynomial difference = difference(term);
                result = difference.side(term.owner(), false).eq(difference.side(term.owner(), true));
            } else {
                result = term.width() > 1 && isArithmetic(term)
                        ? low(term, term.width()).term(term.owner())
                        : Replacing.rebuilt(term, this);
            }
            done.put(term, result);
        }
        return result;
    }

    /** Of a comparison's two sides. */
    Polynomial difference(Term comparison) {
        int width = comparison.arg(0).width();
        return low(comparison.arg(0), width).minus(low(comparison.arg(1), width));
    }

    private static boolean isArithmetic(Term term) {
        return switch (term.kind()) {
            case ADD, SUB, MUL, SEXT -> true;
            case EXTRACT -> term.offset() == 0;
            case CONCAT -> term.arg(0).isZeroConstant() || term.arg(1).isZeroConstant();
            default -> false;
        };
    }

    /** A term's lowest bits, of which it has at least so many. */
    private Polynomial low(Term term, int bits) {
        Polynomial sum = sums.get(new Low(term, bits));
        if (sum == null) {
            sum = isArithmetic(term)
                    ? arithmetic(term, bits)
                    : term.kind() == Term.Kind.NOT && term.width() > 1
                            ? Polynomial.constant(bits, BigInteger.ONE.negate()).minus(low(term.arg(0), bits))
                            : isDisjointSum(term)
                                    ? low(term.arg(0), bits).plus(low(term.arg(1), bits))
                                    : Polynomial.atom(bits, apply(term));
            sums.put(new Low(term, bits), sum);
        }
        return sum;
    }

    private Polynomial arithmetic(Term term, int bits) {
        Term a = term.arg(0);
        Term b = term.arg(term.arity() - 1);
        return switch (term.kind()) {
            case ADD -> low(a, bits).plus(low(b, bits));
            case SUB -> low(a, bits).minus(low(b, bits));
            case MUL -> {
                Polynomial one = low(a, bits);
                Polynomial other = low(b, bits);
                yield one.factors().size() * other.factors().size() <= MAX_PRODUCTS
                                && one.degree() + other.degree() <= MAX_DEGREE
                        ? one.times(other)
                        : Polynomial.atom(bits, apply(a).mul(apply(b)));
            }
            case SEXT -> bits <= a.width() ? low(a, bits) : extended(a, bits, true);
            case CONCAT ->
                bits <= b.width()
                        ? low(b, bits)
                        : extended(b, bits, false).plus(low(a, bits - b.width()), BigInteger.ONE.shiftLeft(b.width()));
            default -> low(a, bits);
        };
    }

    private boolean isDisjointSum(Term term) {
        return term.kind() == Term.Kind.OR
                && term.width() > 1
                && term.arg(1).isConstant()
                && known.test(term.arg(0).and(term.arg(1)).isZero());
    }

    /** A term's value in more bits than it has. */
    private Polynomial extended(Term term, int bits, boolean signed) {
        if (term.width() == 1 || term.isConstant()) {
            return Polynomial.atom(
                    bits,
                    signed
                            ? Replacing.rebuilt(term, this).resizeSigned(Math.max(bits, Long.SIZE))
                            : Replacing.rebuilt(term, this));
        } else if (signed && known.test(term.sign().not())) {
            return extended(term, bits, false);
        } else if (!signed && term.kind() == Term.Kind.CONCAT && isArithmetic(term)) {
            return extended(term.arg(1), bits, false)
                    .plus(
                            extended(term.arg(0), bits, false),
                            BigInteger.ONE.shiftLeft(term.arg(1).width()));
        } else if ((term.kind() == Term.Kind.ADD || term.kind() == Term.Kind.OR)
                && term.arg(1).isConstant()) {
            Term step = term.arg(1).resizeSigned(bits);
            if (known.test(term.resize(bits, signed)
                    .eq(term.arg(0).resize(bits, signed).add(step)))) {
                return extended(term.arg(0), bits, signed).plus(Polynomial.constant(bits, step.value()));
            }
        } else if (term.kind() == Term.Kind.ADD || term.kind() == Term.Kind.SUB) {
            if (known.test(term.resize(bits, signed)
                    .eq(term.arg(0)
                            .resize(bits, signed)
                            .apply(term.kind(), term.arg(1).resize(bits, signed))))) {
                return extended(term.arg(0), bits, signed)
                        .plus(
                                extended(term.arg(1), bits, signed),
                                BigInteger.valueOf(term.kind() == Term.Kind.ADD ? 1 : -1));
            }
        }
        return Polynomial.atom(bits, signed ? apply(term).resizeSigned(Math.max(bits, Long.SIZE)) : apply(term));
    }
}
