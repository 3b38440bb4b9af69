package dev.foldsmith.analysis;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import java.math.BigInteger;

/**
 * What is known of an integer that is not poison: bits, an unsigned and a signed range, all inclusive.
 *
 * @param sparse whether at most one bit is set
 */
record Bits(
        int width,
        BigInteger zeros,
        BigInteger ones,
        BigInteger umin,
        BigInteger umax,
        BigInteger smin,
        BigInteger smax,
        boolean sparse) {
    static Bits any(int width) {
        BigInteger half = ONE.shiftLeft(width - 1);
        return new Bits(width, ZERO, ZERO, ZERO, mask(width), half.negate(), half.subtract(ONE), width == 1);
    }

    static Bits exactly(int width, BigInteger value) {
        BigInteger bits = value.and(mask(width));
        BigInteger signed = signed(width, bits);
        return new Bits(width, mask(width).xor(bits), bits, bits, bits, signed, signed, bits.bitCount() <= 1);
    }

    static Bits truth(boolean mayBeTrue, boolean mayBeFalse) {
        return mayBeTrue == mayBeFalse ? any(1) : exactly(1, mayBeTrue ? ONE : ZERO);
    }

    /** The integers from low to high, taken modulo two to the width. */
    static Bits wrapping(int width, BigInteger low, BigInteger high) {
        BigInteger half = ONE.shiftLeft(width - 1);
        Bits bits = any(width);
        if (low.shiftRight(width).equals(high.shiftRight(width))) {
            bits = bits.unsignedWithin(low.and(mask(width)), high.and(mask(width)));
        }
        if (low.add(half).shiftRight(width).equals(high.add(half).shiftRight(width))) {
            bits = bits.signedWithin(signed(width, low), signed(width, high));
        }
        return bits;
    }

    static Bits within(int width, Attributes.Range range) {
        BigInteger span = range.high().subtract(range.low()).subtract(ONE).and(mask(width));
        return wrapping(width, range.low(), range.low().add(span));
    }

    static BigInteger mask(int width) {
        return ONE.shiftLeft(width).subtract(ONE);
    }

    private static BigInteger signed(int width, BigInteger value) {
        return Literal.of(new Type.Int(width), value).value();
    }

    boolean isConstant() {
        return umin.equals(umax);
    }

    boolean isTrue() {
        return umin.signum() > 0;
    }

    boolean isFalse() {
        return umax.signum() == 0;
    }

    /** Whether no value is an oversized shift amount. */
    boolean isBelowWidth() {
        return umax.compareTo(BigInteger.valueOf(width)) < 0;
    }

    BigInteger min(boolean signed) {
        return signed ? smin : umin;
    }

    BigInteger max(boolean signed) {
        return signed ? smax : umax;
    }

    /** The bits that may be set. */
    BigInteger possible() {
        return mask(width).andNot(zeros);
    }

    int trailingZeros() {
        return zeros.not().getLowestSetBit();
    }

    Bits withBits(BigInteger moreZeros, BigInteger moreOnes) {
        return and(
                new Bits(width, moreZeros.and(mask(width)), moreOnes.and(mask(width)), umin, umax, smin, smax, sparse));
    }

    Bits unsignedWithin(BigInteger low, BigInteger high) {
        return and(new Bits(width, zeros, ones, low, high, smin, smax, sparse));
    }

    Bits signedWithin(BigInteger low, BigInteger high) {
        return and(new Bits(width, zeros, ones, umin, umax, low, high, sparse));
    }

    Bits within(boolean signed, BigInteger low, BigInteger high) {
        return signed ? signedWithin(low, high) : unsignedWithin(low, high);
    }

    Bits sparseIf(boolean known) {
        return known ? and(new Bits(width, zeros, ones, umin, ONE.shiftLeft(width - 1), smin, smax, true)) : this;
    }

    Bits nonZeroIf(boolean known) {
        return known ? unsignedWithin(ONE, umax) : this;
    }

    /** Both hold. */
    Bits and(Bits other) {
        return new Bits(
                        width,
                        zeros.or(other.zeros),
                        ones.or(other.ones),
                        /* umin= */ umin.max(other.umin),
                        /* umax= */ umax.min(other.umax),
                        /* smin= */ smin.max(other.smin),
                        /* smax= */ smax.min(other.smax),
                        sparse || other.sparse)
                .tightened();
    }

    /** One of the two holds. */
    Bits or(Bits other) {
        return new Bits(
                width,
                zeros.and(other.zeros),
                ones.and(other.ones),
                umin.min(other.umin),
                umax.max(other.umax),
                smin.min(other.smin),
                smax.max(other.smax),
                sparse && other.sparse);
    }

    /** This, given that it stands in the relation to the other. */
    Bits given(Relation relation, Bits other) {
        if (relation == Relation.EQ) {
            return and(other);
        } else if (relation == Relation.NE) {
            return other.isConstant() ? without(false, other.umin).without(true, other.smin) : this;
        }
        boolean signed = relation.isSigned();
        BigInteger gap = relation.equal() ? ZERO : ONE;
        return relation.less()
                ? within(signed, min(signed), other.max(signed).subtract(gap))
                : within(signed, other.min(signed).add(gap), max(signed));
    }

    private Bits without(boolean signed, BigInteger value) {
        BigInteger low = min(signed);
        BigInteger high = max(signed);
        return within(signed, low.equals(value) ? low.add(ONE) : low, high.equals(value) ? high.subtract(ONE) : high);
    }

    /** Whether some values of the two stand in the relation. */
    boolean mayBe(Relation relation, Bits other) {
        boolean signed = relation.isSigned();
        boolean mayEqual = ones.and(other.zeros).or(zeros.and(other.ones)).signum() == 0
                && overlaps(other, true)
                && overlaps(other, false);
        return (relation.equal() && mayEqual)
                || (relation.less() && min(signed).compareTo(other.max(signed)) < 0)
                || (relation.greater() && max(signed).compareTo(other.min(signed)) > 0);
    }

    private boolean overlaps(Bits other, boolean signed) {
        return min(signed).compareTo(other.max(signed)) <= 0 && max(signed).compareTo(other.min(signed)) >= 0;
    }

    /** Lets each part narrow the others. Parts that contradict each other describe only poison, and claim nothing. */
    private Bits tightened() {
        Bits narrowed = this;
        for (int round = 0; round < 2 && !narrowed.isEmpty(); round++) {
            narrowed = narrowed.step();
        }
        return narrowed.isEmpty() ? any(width) : narrowed;
    }

    private boolean isEmpty() {
        return umin.compareTo(umax) > 0
                || smin.compareTo(smax) > 0
                || zeros.and(ones).signum() != 0;
    }

    private Bits step() {
        BigInteger all = mask(width);
        BigInteger sign = ONE.shiftLeft(width - 1);
        BigInteger low = umin.max(ones);
        BigInteger high = umax.min(possible());
        BigInteger signedLow = smin.max(signed(width, ones.or(sign.andNot(zeros))));
        BigInteger signedHigh = smax.min(signed(width, possible().andNot(sign.andNot(ones))));
        // The non-negative and the negative values each form one interval, in both orders.
        BigInteger plusLow = low.max(signedLow);
        BigInteger plusHigh = high.min(signedHigh);
        BigInteger minusLow = low.max(signedLow.add(all).add(ONE));
        BigInteger minusHigh = high.min(signedHigh.add(all).add(ONE));
        boolean plus = plusLow.compareTo(plusHigh) <= 0;
        boolean minus = minusLow.compareTo(minusHigh) <= 0;
        if (!plus && !minus) {
            return new Bits(width, zeros, ones, ONE, ZERO, smin, smax, sparse);
        }
        low = plus ? plusLow : minusLow;
        high = minus ? minusHigh : plusHigh;
        BigInteger shared = all.andNot(mask(low.xor(high).bitLength()));
        return new Bits(
                width,
                zeros.or(shared.andNot(low)),
                ones.or(shared.and(low)),
                low,
                high,
                signed(width, minus ? minusLow : plusLow),
                signed(width, plus ? plusHigh : minusHigh),
                sparse || possible().bitCount() <= 1);
    }
}
