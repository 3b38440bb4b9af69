package dev.foldsmith.semantics;

import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.semantics.FloatBits.Parts;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.List;
import java.util.stream.Stream;

/**
 * IEEE 754 arithmetic in any binary format, rounding to nearest even, as circuits of bit-vector terms. So floats need no
 * evaluator or solver theory of their own, and constants simplify them. A NaN result is the preferred one.
 */
final class FloatArithmetic implements Rounding {
    static final Rounding CIRCUITS = new FloatArithmetic();

    private FloatArithmetic() {}

    /** The value nearest to the parts. The significand's lowest bit may stand for any that were dropped below it. */
    static Term round(Type.Fp format, Parts parts) {
        int p = format.fraction() + 1;
        int n = Math.max(parts.significand().width(), p + 2);
        int range = Math.max(
                        Math.max(parts.exponent().width(), format.exponent() + 2), 33 - Integer.numberOfLeadingZeros(n))
                + 1;
        Parts normal = new Parts(
                        parts.sign(), parts.significand(), parts.exponent().resizeSigned(range))
                .normalized()
                .padded(n - parts.significand().width());
        Term biased = normal.exponent().add(n - 1L + format.bias());
        Term top = normal.significand().extract(n - p - 1, p + 1);
        Term subnormal = biased.slt(biased.like(1));
        Term drop = subnormal.ite(
                biased.slt(biased.like(-p))
                        .ite(top.like(p + 1L), biased.like(1).sub(biased).resize(p + 1)),
                top.like(0));
        Term kept = top.lshr(drop);
        Term sticky = normal.significand()
                .extract(0, n - p - 1)
                .isZero()
                .and(top.and(top.like(-1).shl(drop).not()).isZero())
                .not();
        Term up = kept.bit(0).and(sticky.or(kept.bit(1)));
        Term field = subnormal
                .ite(biased.like(0), biased.add(-1))
                .resize(format.exponent())
                .padded(p - 1);
        Term packed = field.add(kept.extract(1, p).resize(field.width())).add(up.resize(field.width()));
        Term finite = biased.slt(biased.like((1L << format.exponent()) - 1));
        Term magnitude = finite.ite(packed, packed.like(format.encode(Double.POSITIVE_INFINITY)));
        return parts.sign().concat(parts.significand().isZero().ite(packed.like(0), magnitude));
    }

    @Override
    public Term add(FloatBits a, FloatBits b) {
        if (a.bits().id() > b.bits().id()) {
            return add(b, a);
        }
        Term swap = a.magnitude().ult(b.magnitude());
        Term sum =
                round(a.format(), sum(b.parts().or(swap, a.parts()), a.parts().or(swap, b.parts())));
        Term invalid = a.isNaN()
                .or(b.isNaN())
                .or(a.isInfinite().and(b.isInfinite()).and(a.sign().xor(b.sign())));
        Term exact = a.isZero()
                .ite(
                        b.isZero().ite(a.zero(a.sign().and(b.sign())), b.bits()),
                        b.isZero().ite(a.bits(), sum));
        return invalid.ite(a.nan(), a.isInfinite().ite(a.bits(), b.isInfinite().ite(b.bits(), exact)));
    }

    private static Parts sum(Parts larger, Parts smaller) {
        int n = larger.significand().width() + 4;
        Term x = larger.significand().padded(3).resize(n);
        Term y = smaller.significand().padded(3).resize(n);
        Term gap = larger.exponent().sub(smaller.exponent());
        Term distance = gap.ult(gap.like(n)).ite(gap, gap.like(n)).resize(n);
        Term aligned = y.lshr(distance)
                .or(y.and(y.like(-1).shl(distance).not()).isZero().not().resize(n));
        Term total = larger.sign().xor(smaller.sign()).ite(x.sub(aligned), x.add(aligned));
        return new Parts(
                total.isZero().ite(larger.sign().and(smaller.sign()), larger.sign()),
                total,
                larger.exponent().add(-3));
    }

    private static Parts product(FloatBits a, FloatBits b) {
        Parts x = a.parts();
        Parts y = b.parts();
        int n = 2 * x.significand().width();
        return new Parts(
                a.sign().xor(b.sign()),
                x.significand().resize(n).mul(y.significand().resize(n)),
                x.exponent().add(y.exponent()));
    }

    @Override
    public Term multiply(FloatBits a, FloatBits b) {
        Term invalid = a.isNaN()
                .or(b.isNaN())
                .or(a.isInfinite().and(b.isZero()).or(b.isInfinite().and(a.isZero())));
        return invalid.ite(
                a.nan(),
                a.isInfinite()
                        .or(b.isInfinite())
                        .ite(a.infinity(a.sign().xor(b.sign())), round(a.format(), product(a, b))));
    }

    @Override
    public Term fusedMultiplyAdd(FloatBits a, FloatBits b, FloatBits c) {
        Parts x = product(a, b).normalized();
        Parts y = c.parts().normalized().padded(a.format().fraction() + 1);
        Term swap = x.exponent()
                .eq(y.exponent())
                .ite(x.significand().ult(y.significand()), x.exponent().slt(y.exponent()));
        Term fused = round(a.format(), sum(y.or(swap, x), x.or(swap, y)));
        Term exactProduct = a.isFinite().and(b.isFinite()).not().or(a.isZero()).or(b.isZero());
        Term rounded = multiply(a, b);
        return exactProduct.ite(
                add(a.with(rounded), c),
                c.isNaN().ite(a.nan(), c.isInfinite().ite(c.bits(), c.isZero().ite(rounded, fused))));
    }

    @Override
    public Term divide(FloatBits a, FloatBits b) {
        Parts x = a.parts().normalized();
        Parts y = b.parts().normalized();
        int p = x.significand().width();
        Term dividend = x.significand().padded(p + 2);
        Term divisor = y.significand().resize(dividend.width());
        Term quotient = dividend.apply(Term.Kind.UDIV, divisor)
                .resize(p + 3)
                .concat(dividend.apply(Term.Kind.UREM, divisor).isZero().not());
        Term sign = a.sign().xor(b.sign());
        Term finite = round(
                a.format(),
                new Parts(sign, quotient, x.exponent().sub(y.exponent()).add(-p - 3L)));
        Term invalid = a.isNaN()
                .or(b.isNaN())
                .or(a.isInfinite().and(b.isInfinite()))
                .or(a.isZero().and(b.isZero()));
        return invalid.ite(
                a.nan(),
                a.isInfinite()
                        .or(b.isZero())
                        .ite(a.infinity(sign), b.isInfinite().ite(a.zero(sign), finite)));
    }

    /** Both operands are scaled to integers, which takes a bit for each exponent. */
    @Override
    public Term remainder(FloatBits a, FloatBits b) {
        Type.Fp format = a.format();
        int n = (1 << format.exponent()) + format.fraction();
        Term least = a.parts().exponent().like(1L - format.bias() - format.fraction());
        List<Term> scaled = Stream.of(a.parts(), b.parts())
                .map(each -> each.significand()
                        .resize(n)
                        .shl(each.exponent().sub(least).resize(n)))
                .toList();
        Term finite = round(format, new Parts(a.sign(), scaled.get(0).apply(Term.Kind.UREM, scaled.get(1)), least));
        return a.isFinite()
                .not()
                .or(b.isNaN())
                .or(b.isZero())
                .ite(a.nan(), b.isInfinite().ite(a.bits(), finite));
    }

    @Override
    public Term squareRoot(FloatBits a) {
        int p = a.format().fraction() + 1;
        Parts x = a.parts().normalized().padded(p + 4);
        Term odd = x.exponent().bit(0);
        Term radicand = odd.ite(
                x.significand().padded(1).resize(2 * p + 6), x.significand().resize(2 * p + 6));
        Term root = a.bits().owner().constant(p + 6, 0);
        Term rest = root;
        for (int i = p + 2; i >= 0; i--) {
            rest = rest.resize(p + 4).concat(radicand.extract(2 * i, 2));
            Term trial = root.resize(p + 4).padded(2).or(root.like(1));
            Term fits = trial.ule(rest);
            rest = fits.ite(rest.sub(trial), rest);
            root = root.resize(p + 5).concat(fits);
        }
        Parts result = new Parts(
                a.sign(),
                root.resize(p + 3).concat(rest.isZero().not()),
                x.exponent().ashr(x.exponent().like(1)).add(-1));
        return a.isNaN()
                .or(a.sign().and(a.isZero().not()))
                .ite(a.nan(), a.isZero().or(a.isInfinite()).ite(a.bits(), round(a.format(), result)));
    }

    @Override
    public Term scale(FloatBits a, Term power, Type.Fp to) {
        Parts x = a.parts();
        int range = Math.max(x.exponent().width(), power.width()) + 1;
        FloatBits result = new FloatBits(
                to,
                round(
                        to,
                        new Parts(
                                a.sign(),
                                x.significand(),
                                x.exponent().resizeSigned(range).add(power.resizeSigned(range)))));
        return a.isNaN().ite(result.nan(), a.isInfinite().ite(result.infinity(a.sign()), result.bits()));
    }

    @Override
    public Term fromInteger(Type.Fp to, Term value, boolean signed) {
        Terms terms = value.owner();
        return round(
                to,
                new Parts(
                        signed ? value.sign() : terms.truth(false),
                        (signed ? value.abs() : value).padded(1),
                        terms.constant(2, -1)));
    }

    /** The value rounded toward zero. It is poison where that does not fit. */
    static Lane toInteger(FloatBits a, int width, boolean signed) {
        Parts x = a.parts();
        int p = x.significand().width();
        int n = Math.max(Math.max(width, p) + 1, x.exponent().width());
        Term exponent = x.exponent().resizeSigned(Math.max(x.exponent().width(), 12));
        Term significand = x.significand().resize(n);
        Term magnitude =
                exponent.sign().ite(significand.lshr(exponent.neg().resize(n)), significand.shl(exponent.resize(n)));
        Term limit = magnitude.like(1).shl(magnitude.like(signed ? width - 1 : width));
        Term fits = a.sign().ite(signed ? magnitude.ule(limit) : magnitude.isZero(), magnitude.ult(limit));
        Term inRange =
                a.isFinite().and(exponent.slt(exponent.like(width - p + 1L))).and(fits);
        return Lane.of(a.sign().ite(magnitude.neg(), magnitude).resize(width), inRange.not());
    }

    @Override
    public Term toIntegral(FloatBits a, Op mode) {
        Term magnitude = a.magnitude();
        Term exponent = a.parts().exponent();
        Term small = magnitude.ult(a.magnitudeOf(1));
        Term unit = magnitude.like(1).shl(exponent.neg().resize(magnitude.width()));
        Term fraction = small.ite(magnitude, magnitude.and(unit.add(-1)));
        Term half = small.ite(a.magnitudeOf(0.5), unit.lshr(unit.like(1)));
        Term down = magnitude.xor(fraction);
        Term inexact = fraction.isZero().not();
        Term up = switch (mode) {
            case FLOOR -> a.sign().and(inexact);
            case CEIL -> a.sign().not().and(inexact);
            case FTRUNC -> magnitude.owner().truth(false);
            case ROUND -> half.ule(fraction);
            case RINT, NEARBYINT, ROUNDEVEN ->
                half.ult(fraction)
                        .or(half.eq(fraction).and(down.and(unit).isZero().not()));
            default -> throw Lowering.withoutMeaning(mode);
        };
        Term rounded = a.sign().concat(up.ite(small.ite(a.magnitudeOf(1), down.add(unit)), down));
        return a.isNaN().ite(a.nan(), exponent.sign().and(a.isFinite()).ite(rounded, a.bits()));
    }
}
