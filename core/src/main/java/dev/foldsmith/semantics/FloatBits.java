package dev.foldsmith.semantics;

import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.List;

/** The fields, classes and order of an IEEE 754 value, as terms over its bits. */
record FloatBits(Type.Fp format, Term bits) {
    /** A finite value as {@code significand * 2^exponent}, with a signed exponent. */
    record Parts(Term sign, Term significand, Term exponent) {
        /** The same value with the significand's top bit set, unless it is zero. */
        Parts normalized() {
            Term shifted = significand;
            Term lowered = exponent;
            for (int by = Integer.highestOneBit(significand.width() - 1); by > 0; by /= 2) {
                Term empty = shifted.extract(shifted.width() - by, by).isZero();
                shifted = empty.ite(shifted.shl(shifted.like(by)), shifted);
                lowered = lowered.sub(empty.ite(lowered.like(by), lowered.like(0)));
            }
            return new Parts(sign, shifted, lowered);
        }

        Parts padded(int zeros) {
            return new Parts(sign, significand.padded(zeros), exponent.add(-zeros));
        }

        Parts or(Term condition, Parts otherwise) {
            return new Parts(
                    condition.ite(sign, otherwise.sign),
                    condition.ite(significand, otherwise.significand),
                    condition.ite(exponent, otherwise.exponent));
        }
    }

    /** The magnitude of a number in this format. */
    Term magnitudeOf(double number) {
        return magnitude().like(format.encode(number));
    }

    /** A NaN of another format with this sign, and as much of this fraction as it holds. */
    Term asNaNOf(Type.Fp other) {
        return sign().concat(bits.resize(other.exponent()).like(-1)).concat(payloadIn(other));
    }

    /** The fraction, with its top in place in another format. */
    Term payloadIn(Type.Fp other) {
        int extra = other.fraction() - format.fraction();
        return extra >= 0 ? fraction().padded(extra) : fraction().extract(-extra, other.fraction());
    }

    /** The preferred quiet NaN. */
    Term nan() {
        return bits.like(format.encode(Double.NaN));
    }

    Term infinity(Term sign) {
        return sign.concat(magnitudeOf(Double.POSITIVE_INFINITY));
    }

    Term zero(Term sign) {
        return sign.padded(bits.width() - 1);
    }

    Term sign() {
        return bits.sign();
    }

    Term magnitude() {
        return bits.extract(0, bits.width() - 1);
    }

    Term field() {
        return bits.extract(format.fraction(), format.exponent());
    }

    Term fraction() {
        return bits.extract(0, format.fraction());
    }

    Term isFinite() {
        return field().ne(field().like(-1));
    }

    Term isNaN() {
        return isFinite().or(fraction().isZero()).not();
    }

    Term isInfinite() {
        return isFinite().not().and(fraction().isZero());
    }

    Term isZero() {
        return magnitude().isZero();
    }

    FloatBits with(Term other) {
        return new FloatBits(format, other);
    }

    FloatBits negated() {
        return with(sign().not().concat(magnitude()));
    }

    /** Whether the value is in one of the classes of an {@code is.fpclass} mask. */
    Term isIn(int mask) {
        Term quiet = fraction().sign();
        Term subnormal = field().isZero().and(isZero().not());
        List<Term> magnitudes =
                List.of(isZero(), subnormal, isFinite().and(field().isZero().not()), isInfinite());
        Term result = isNaN().and(quiet.ite(test(mask, 1), test(mask, 0)));
        for (int i = 0; i < magnitudes.size(); i++) {
            result = result.or(magnitudes.get(i).and(sign().ite(test(mask, 5 - i), test(mask, 6 + i))));
        }
        return result;
    }

    private Term test(int mask, int bit) {
        return bits.owner().truth(((mask >> bit) & 1) == 1);
    }

    /** Whether this comes first in the order of the bits, in which -0 is below +0. Neither may be NaN. */
    Term precedes(FloatBits other) {
        return sign().ite(
                        other.sign().implies(other.magnitude().ult(magnitude())),
                        other.sign().not().and(magnitude().ult(other.magnitude())));
    }

    Term compare(Relation relation, FloatBits other) {
        Terms terms = bits.owner();
        Term equal = bits.eq(other.bits).or(isZero().and(other.isZero()));
        Term ordered = equal.ite(
                terms.truth(relation.equal()),
                precedes(other).ite(terms.truth(relation.less()), terms.truth(relation.greater())));
        return isNaN().or(other.isNaN()).ite(terms.truth(relation.unordered()), ordered);
    }

    Parts parts() {
        Term subnormal = field().isZero();
        Term biased = subnormal.ite(field().like(1), field()).resize(format.exponent() + 4);
        return new Parts(sign(), subnormal.not().concat(fraction()), biased.add(-format.bias() - format.fraction()));
    }
}
