package dev.foldsmith.semantics;

import static dev.foldsmith.semantics.FloatArithmetic.CIRCUITS;

import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.semantics.Uninterpreted.Symbol;
import dev.foldsmith.term.Term;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Float arithmetic without its circuits. Signs, zeros, infinities and NaNs are worked out, and the rounding of magnitudes
 * is left {@link Uninterpreted}. The true results are among those that this admits, so it can prove but not refute.
 */
final class FloatWords implements Rounding {
    private final Uninterpreted functions;
    private final WholeFloats wholes;
    private final Map<Term, Term> magnitudes = new HashMap<>();

    /** Products of converted integers are formed at the given width, where they can meet those of the claim. */
    FloatWords(Uninterpreted.StandIn standIn, int productWidth) {
        this.functions = new Uninterpreted(standIn);
        this.wholes = new WholeFloats(functions, productWidth);
    }

    @Override
    public Term add(FloatBits a, FloatBits b) {
        FloatBits x = absolute(a);
        FloatBits y = absolute(b);
        if (x.bits().id() > y.bits().id()) {
            return add(b, a);
        }
        return wholes.add(withSignOf(a, x), withSignOf(b, y), () -> {
            Term opposed = differ(a.sign(), b.sign());
            Term equal = x.magnitude().eq(y.magnitude());
            Term sum = opposed.isOnesConstant() ? x.magnitude() : sum(x, y);
            Term difference = opposed.isZeroConstant() ? x.magnitude() : difference(x, y);
            Term sign = equal.ite(
                    a.sign().and(b.sign()), x.magnitude().ult(y.magnitude()).ite(b.sign(), a.sign()));
            return opposed.ite(sign, a.sign()).concat(opposed.ite(difference, sum));
        });
    }

    private Term sum(FloatBits x, FloatBits y) {
        if (x.equals(y)) {
            return product(x, positive(x, x.magnitudeOf(2)));
        }
        Term rounded = nonZero(rounded("sum", x, y, true, () -> CIRCUITS.add(x, y)));
        return additive(x, y, x.isNaN().or(y.isNaN()), rounded);
    }

    /** Subnormal numbers keep the difference of unequal numbers from being zero. */
    private Term difference(FloatBits x, FloatBits y) {
        Term rounded = nonZero(rounded("difference", x, y, true, () -> CIRCUITS.add(x, y.negated())));
        Term invalid = x.isNaN().or(y.isNaN()).or(x.isInfinite().and(y.isInfinite()));
        return additive(x, y, invalid, x.magnitude().eq(y.magnitude()).ite(rounded.like(0), rounded));
    }

    private static Term additive(FloatBits x, FloatBits y, Term invalid, Term rounded) {
        Term finite = x.isZero().or(y.isZero()).ite(x.magnitude().or(y.magnitude()), rounded);
        return classified(x, invalid, x.isInfinite().or(y.isInfinite()), invalid.like(0), finite);
    }

    @Override
    public Term multiply(FloatBits a, FloatBits b) {
        FloatBits x = absolute(a);
        FloatBits y = absolute(b);
        return wholes.multiply(
                withSignOf(a, x),
                withSignOf(b, y),
                () -> differ(a.sign(), b.sign()).concat(product(x, y)));
    }

    private Term product(FloatBits x, FloatBits y) {
        if (x.bits().id() > y.bits().id()) {
            return product(y, x);
        }
        Term rounded = rounded("product", x, y, true, () -> CIRCUITS.multiply(x, y));
        Term infinite = x.isInfinite().or(y.isInfinite());
        Term zero = x.isZero().or(y.isZero());
        return classified(
                x,
                x.isNaN().or(y.isNaN()).or(infinite.and(zero)),
                infinite,
                zero,
                isOne(x).ite(y.magnitude(), isOne(y).ite(x.magnitude(), rounded)));
    }

    @Override
    public Term fusedMultiplyAdd(FloatBits a, FloatBits b, FloatBits c) {
        FloatBits x = absolute(a);
        FloatBits y = absolute(b);
        FloatBits z = absolute(c);
        Term sign = differ(a.sign(), b.sign());
        Term opposed = differ(sign, c.sign());
        FloatBits relative = a.with(functions.apply(
                new Symbol("fma " + a.format(), a.bits().width(), true),
                () -> CIRCUITS.fusedMultiplyAdd(x, y, z.with(opposed.concat(z.magnitude()))),
                x.magnitude(),
                y.magnitude(),
                z.magnitude(),
                opposed));
        // An exact zero is positive and an underflow keeps its sign, so the sign of a zero is a function of its own.
        Term signOfZero = functions.apply(
                new Symbol("sign of fma " + a.format(), 1, true),
                () -> CIRCUITS.fusedMultiplyAdd(x.with(sign.concat(x.magnitude())), y, c)
                        .sign(),
                x.magnitude(),
                y.magnitude(),
                z.magnitude(),
                opposed,
                sign);
        Term fused =
                relative.isZero().ite(signOfZero, differ(sign, relative.sign())).concat(number(relative));
        Term product = multiply(a, b);
        return isPlainFactor(x)
                .or(isPlainFactor(y))
                .ite(add(a.with(product), c), z.isFinite().ite(z.isZero().ite(product, fused), c.bits()));
    }

    /** Whether a product with this factor needs no rounding. */
    private static Term isPlainFactor(FloatBits x) {
        return x.isFinite().not().or(x.isZero()).or(isOne(x));
    }

    @Override
    public Term divide(FloatBits a, FloatBits b) {
        FloatBits x = absolute(a);
        FloatBits y = absolute(b);
        Term sign = differ(a.sign(), b.sign());
        if (y.bits().isConstant()) {
            double divisor = y.format().decode(y.bits().value().longValue());
            double inverse = y.format().decode(y.format().encode(1 / divisor));
            if (divisor == Math.scalb(1.0, Math.getExponent(divisor)) && inverse * divisor == 1) {
                return sign.concat(product(x, positive(y, y.magnitudeOf(inverse))));
            }
        }
        Term rounded = rounded("quotient", x, y, false, () -> CIRCUITS.divide(x, y));
        Term infinite = x.isInfinite().or(y.isZero());
        Term zero = x.isZero().or(y.isInfinite());
        Term finite =
                isOne(y).ite(x.magnitude(), x.magnitude().eq(y.magnitude()).ite(x.magnitudeOf(1), rounded));
        return sign.concat(classified(x, x.isNaN().or(y.isNaN()).or(infinite.and(zero)), infinite, zero, finite));
    }

    @Override
    public Term remainder(FloatBits a, FloatBits b) {
        FloatBits x = absolute(a);
        FloatBits y = absolute(b);
        Term rounded = rounded("remainder", x, y, false, () -> CIRCUITS.remainder(x, y));
        Term invalid = x.isFinite().not().or(y.isNaN()).or(y.isZero());
        return a.sign().concat(invalid.ite(x.magnitudeOf(Double.NaN), rounded));
    }

    @Override
    public Term squareRoot(FloatBits a) {
        FloatBits x = absolute(a);
        Term root = unary("root", x, x.format(), () -> CIRCUITS.squareRoot(x), x.magnitude());
        return a.sign().concat(a.sign().and(x.isZero().not()).ite(x.magnitudeOf(Double.NaN), root));
    }

    @Override
    public Term scale(FloatBits a, Term power, Type.Fp to) {
        FloatBits x = absolute(a);
        String name = "scale by i" + power.width() + " to " + to;
        return a.sign().concat(unary(name, x, to, () -> CIRCUITS.scale(x, power, to), x.magnitude(), power));
    }

    @Override
    public Term fromInteger(Type.Fp to, Term value, boolean signed) {
        return wholes.convert(to, value, signed);
    }

    @Override
    public Term toIntegral(FloatBits a, Op mode) {
        FloatBits x = absolute(a);
        return a.sign()
                .concat(
                        switch (mode) {
                            case FLOOR -> a.sign().ite(integral(x, Op.CEIL), integral(x, Op.FTRUNC));
                            case CEIL -> a.sign().ite(integral(x, Op.FTRUNC), integral(x, Op.CEIL));
                            case RINT, NEARBYINT -> integral(x, Op.ROUNDEVEN);
                            default -> integral(x, mode);
                        });
    }

    private Term integral(FloatBits x, Op mode) {
        return unary(mode.keyword(), x, x.format(), () -> CIRCUITS.toIntegral(x, mode), x.magnitude());
    }

    /** The magnitude of a function that keeps zeros, infinities and NaNs, and makes no NaN of a number. */
    private Term unary(String name, FloatBits x, Type.Fp to, Supplier<Term> circuit, Term... arguments) {
        FloatBits result = new FloatBits(
                to, functions.apply(new Symbol(name + " " + x.format(), to.bits(), false), circuit, arguments));
        return classified(result, x.isNaN(), x.isInfinite(), x.isZero(), number(result));
    }

    /** The magnitude of a result, for operands that give no NaN. */
    private Term rounded(String name, FloatBits x, FloatBits y, boolean commutative, Supplier<Term> circuit) {
        Symbol symbol = new Symbol(name + " " + x.format(), x.magnitude().width(), commutative);
        return number(positive(
                x, functions.apply(symbol, () -> x.with(circuit.get()).magnitude(), x.magnitude(), y.magnitude())));
    }

    /** The magnitude of a value that is known to be no NaN, written so that a solver knows it too. */
    private static Term number(FloatBits value) {
        return value.isFinite().ite(value.magnitude(), value.magnitudeOf(Double.POSITIVE_INFINITY));
    }

    /** Likewise for a magnitude that is known not to be zero. */
    private static Term nonZero(Term magnitude) {
        return magnitude.isZero().ite(magnitude.like(1), magnitude);
    }

    /** The magnitude of the first class whose condition holds. */
    private static Term classified(FloatBits like, Term nan, Term infinite, Term zero, Term otherwise) {
        return nan.ite(
                like.magnitudeOf(Double.NaN),
                infinite.ite(like.magnitudeOf(Double.POSITIVE_INFINITY), zero.ite(otherwise.like(0), otherwise)));
    }

    private static Term isOne(FloatBits x) {
        return x.magnitude().eq(x.magnitudeOf(1));
    }

    /** An exclusive or with its negations outside, so that two of them cancel. */
    static Term differ(Term a, Term b) {
        if (a.kind() == Term.Kind.NOT) {
            return differ(a.arg(0), b).not();
        }
        return b.kind() == Term.Kind.NOT ? differ(a, b.arg(0)).not() : a.xor(b);
    }

    private FloatBits absolute(FloatBits a) {
        return positive(a, magnitude(a));
    }

    /** Looks into choices, so that values which differ only in their signs have one term for their magnitude. */
    private Term magnitude(FloatBits a) {
        Term bits = a.bits();
        Term known = magnitudes.get(bits);
        if (known == null) {
            known = bits.kind() == Term.Kind.ITE
                    ? bits.arg(0).ite(magnitude(a.with(bits.arg(1))), magnitude(a.with(bits.arg(2))))
                    : a.magnitude();
            magnitudes.put(bits, known);
        }
        return known;
    }

    private static FloatBits positive(FloatBits like, Term magnitude) {
        return like.with(magnitude.resize(like.bits().width()));
    }

    private static FloatBits withSignOf(FloatBits signed, FloatBits absolute) {
        return signed.with(signed.sign().concat(absolute.magnitude()));
    }
}
