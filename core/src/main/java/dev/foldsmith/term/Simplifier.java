package dev.foldsmith.term;

import dev.foldsmith.term.Term.Kind;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Local identities, applied as a term is built. A commutative operation's constant is already second. */
final class Simplifier {
    private Simplifier() {}

    /** An equal, simpler term, or null. Not all arguments are constants. */
    static @Nullable Term simplify(Kind kind, int width, int offset, Term[] args) {
        Term a = args[0];
        Term b = args[args.length / 2];
        return switch (kind) {
            case NOT -> a.kind == Kind.NOT ? a.args[0] : null;
            case AND -> absorbing(kind, a, b, a.like(0));
            case OR -> absorbing(kind, a, b, a.like(-1));
            case XOR ->
                a == b ? a.like(0) : b.isZeroConstant() ? a : b.isOnesConstant() ? a.not() : reassociated(kind, a, b);
            case ADD -> sum(a, b);
            case SUB -> difference(a, b);
            case MUL -> product(a, b);
            case UDIV -> isShiftedOne(b) ? b.isZero().ite(a.like(-1), a.lshr(logarithm(b))) : null;
            case CTTZ -> isShiftedOne(a) ? a.isZero().ite(a.like(width), logarithm(a)) : null;
            case UREM -> a == b ? a.like(0) : isShiftedOne(b) ? a.and(b.add(-1)) : null;
            case SDIV, SREM -> isShiftedOne(b) ? Expansion.signedDivision(kind, a, b) : null;
            case SHL, LSHR, ASHR ->
                b.isConstant()
                        ? shifted(
                                kind, a, b.number.min(BigInteger.valueOf(width)).intValue())
                        : a.isZeroConstant() ? a : null;
            case EQ -> equality(a, b);
            case ULT -> below(a, b);
            case SLT -> a == b ? a.owner.truth(false) : b.isZeroConstant() ? a.sign() : null;
            case ITE -> choice(a, b, args[2]);
            case EXTRACT -> slice(a, offset, width);
            case CONCAT ->
                a.kind == Kind.EXTRACT
                                && b.kind == Kind.EXTRACT
                                && a.args[0] == b.args[0]
                                && a.offset() == b.offset() + b.width
                        ? a.args[0].extract(b.offset(), width)
                        : null;
            case UMULO, SMULO -> b.isConstant() ? overflowBy(a, b.number, kind == Kind.SMULO) : null;
            default -> null;
        };
    }

    private static @Nullable Term absorbing(Kind kind, Term a, Term b, Term absorber) {
        if (b == absorber || (a.kind == Kind.NOT && a.args[0] == b) || (b.kind == Kind.NOT && b.args[0] == a)) {
            return absorber;
        } else if (a == b
                || b.isOnesConstant()
                || b.isZeroConstant()
                || (a.kind == kind && (a.args[0] == b || a.args[1] == b))) {
            return a;
        }
        return b.kind == kind && (b.args[0] == a || b.args[1] == a) ? b : reassociated(kind, a, b);
    }

    /** {@code (x op c) op d} is {@code x op (c op d)}. */
    private static @Nullable Term reassociated(Kind kind, Term a, Term b) {
        return b.isConstant() && hasConstant(kind, a) ? a.args[0].apply(kind, a.args[1].apply(kind, b)) : null;
    }

    private static boolean hasConstant(Kind kind, Term term) {
        return term.kind == kind && term.args[1].isConstant();
    }

    /** Constants move to the outside of a sum, where they meet. */
    private static @Nullable Term sum(Term a, Term b) {
        if (b.isConstant()) {
            return b.isZeroConstant() ? a : reassociated(Kind.ADD, a, b);
        } else if (hasConstant(Kind.ADD, a)) {
            return a.args[0].add(b).add(a.args[1]);
        }
        return hasConstant(Kind.ADD, b) ? a.add(b.args[0]).add(b.args[1]) : null;
    }

    /** {@code x - x / y * y} is the remainder, which spares a solver the product. */
    private static @Nullable Term difference(Term a, Term b) {
        for (int i = 0; i < 2 && b.kind == Kind.MUL; i++) {
            Term quotient = b.args[i];
            if ((quotient.kind == Kind.UDIV || quotient.kind == Kind.SDIV)
                    && quotient.args[0] == a
                    && quotient.args[1] == b.args[1 - i]) {
                return a.apply(quotient.kind == Kind.UDIV ? Kind.UREM : Kind.SREM, quotient.args[1]);
            }
        }
        if (a == b || b.isConstant()) {
            return a == b ? a.like(0) : a.add(b.neg());
        } else if (hasConstant(Kind.ADD, a)) {
            return a.args[0].sub(b).add(a.args[1]);
        }
        return a.kind != Kind.ADD ? null : a.args[0] == b ? a.args[1] : a.args[1] == b ? a.args[0] : null;
    }

    private static @Nullable Term product(Term a, Term b) {
        if (b.isZeroConstant() || b.isOnesConstant()) {
            return b.isZeroConstant() ? b : a.neg();
        }
        return isShiftedOne(b)
                ? a.shl(logarithm(b))
                : isShiftedOne(a) ? b.shl(logarithm(a)) : reassociated(Kind.MUL, a, b);
    }

    /** A power of two, or zero where the shift is oversized. */
    static boolean isShiftedOne(Term term) {
        return term.isConstant() ? term.number.bitCount() == 1 : term.kind == Kind.SHL && term.args[0] == term.like(1);
    }

    private static Term logarithm(Term power) {
        return power.isConstant() ? power.like(power.number.getLowestSetBit()) : power.args[1];
    }

    private static Term shifted(Kind kind, Term a, int amount) {
        if (kind == Kind.ASHR) {
            int kept = Math.max(1, a.width - amount);
            return a.extract(a.width - kept, kept).resizeSigned(a.width);
        } else if (amount == a.width) {
            return a.like(0);
        }
        return kind == Kind.SHL
                ? a.extract(0, a.width - amount).padded(amount)
                : a.extract(amount, a.width - amount).resize(a.width);
    }

    private static @Nullable Term below(Term a, Term b) {
        if (a == b || b.isZeroConstant() || a.isOnesConstant()) {
            return a.owner.truth(false);
        } else if (a.kind == Kind.CTPOP && b == b.like(2)) {
            return hasAtMostOneBit(a.args[0]);
        }
        return b.kind == Kind.CTPOP && a == a.like(1)
                ? hasAtMostOneBit(b.args[0]).not()
                : null;
    }

    /** It spares a solver the adders of a count. */
    private static Term hasAtMostOneBit(Term a) {
        return a.and(a.add(-1)).isZero();
    }

    private static @Nullable Term equality(Term a, Term b) {
        if (a == b) {
            return a.owner.truth(true);
        } else if (a.width == 1) {
            return a.xor(b).not();
        } else if (a.kind == Kind.CTPOP && b == b.like(1)) {
            return a.args[0].isNonZero().and(hasAtMostOneBit(a.args[0]));
        } else if (b.isConstant() && hasConstant(Kind.ADD, a)) {
            return a.args[0].eq(b.sub(a.args[1]));
        } else if (b.isConstant() && a.kind == Kind.ITE && a.args[1].isConstant() && a.args[2].isConstant()) {
            return a.args[0].ite(a.args[1].eq(b), a.args[2].eq(b));
        }
        Term base = hasConstant(Kind.ADD, a) ? a.args[0] : a;
        boolean sameBase = base == (hasConstant(Kind.ADD, b) ? b.args[0] : b);
        return sameBase ? a.owner.truth(false) : null;
    }

    private static @Nullable Term choice(Term condition, Term then, Term otherwise) {
        if (condition.isConstant() || then == otherwise) {
            return condition.isZeroConstant() ? otherwise : then;
        } else if (condition.kind == Kind.NOT) {
            return condition.args[0].ite(otherwise, then);
        } else if (then.width == 1 && then.isConstant()) {
            return then.isZeroConstant() ? condition.not().and(otherwise) : condition.or(otherwise);
        } else if (then.width == 1 && otherwise.isConstant()) {
            return otherwise.isZeroConstant() ? condition.and(then) : condition.implies(then);
        } else if (then.kind == Kind.ITE && then.args[0] == condition) {
            return condition.ite(then.args[1], otherwise);
        }
        return otherwise.kind == Kind.ITE && otherwise.args[0] == condition
                ? condition.ite(then, otherwise.args[2])
                : null;
    }

    private static @Nullable Term slice(Term a, int offset, int width) {
        if (width == a.width) {
            return a;
        }
        return switch (a.kind) {
            case EXTRACT -> a.args[0].extract(a.offset() + offset, width);
            case SEXT ->
                offset >= a.args[0].width
                        ? a.args[0].sign().resizeSigned(width)
                        : a.args[0]
                                .extract(offset, Math.min(width, a.args[0].width - offset))
                                .resizeSigned(width);
            case CONCAT -> {
                int low = a.args[1].width;
                yield offset >= low
                        ? a.args[0].extract(offset - low, width)
                        : offset + width <= low
                                ? a.args[1].extract(offset, width)
                                : a.args[0]
                                        .extract(0, offset + width - low)
                                        .concat(a.args[1].extract(offset, low - offset));
            }
            default -> null;
        };
    }

    /** A product with a constant overflows outside a range. */
    private static Term overflowBy(Term a, BigInteger bits, boolean signed) {
        BigInteger factor = signed ? Exact.signed(bits, a.width) : bits;
        if (factor.signum() == 0 || (signed && factor.equals(BigInteger.ONE.negate()))) {
            return factor.signum() == 0 ? a.owner.truth(false) : a.eq(a.signedMin());
        } else if (!signed) {
            return a.owner.constant(a.width, a.like(-1).number.divide(factor)).ult(a);
        }
        BigInteger min = a.signedMin().number.negate();
        BigInteger one = min.divide(factor);
        BigInteger other = min.not().divide(factor);
        return a.slt(a.owner.constant(a.width, one.min(other)))
                .or(a.owner.constant(a.width, one.max(other)).slt(a));
    }
}
