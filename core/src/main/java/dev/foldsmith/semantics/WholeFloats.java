package dev.foldsmith.semantics;

import static dev.foldsmith.semantics.FloatWords.differ;

import dev.foldsmith.ir.Type;
import dev.foldsmith.semantics.Uninterpreted.Symbol;
import dev.foldsmith.term.Term;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Floats that were converted from integers. Where two are exact, their sum or product is the conversion of the integers'
 * sum or product, since both round the same number once. Only the sign of a zero needs a rule of its own.
 */
final class WholeFloats {
    /** Where {@code exact} holds, a float's magnitude is exactly the integer's. */
    private record Whole(Term value, boolean signed, Term exact) {
        Term negative() {
            return signed ? value.sign() : exact.like(0);
        }

        Term at(int width) {
            return value.resize(width, signed);
        }

        /** Whether the integer is the same when it is read at that width and signedness. */
        Term fits(int width, boolean asSigned) {
            if (signed == asSigned ? value.width() <= width : asSigned && value.width() < width) {
                return exact.like(1);
            }
            int wide = Math.max(width, value.width()) + 1;
            return at(width).resize(wide, asSigned).eq(at(wide));
        }
    }

    private final Uninterpreted functions;
    private final int productWidth;

    /** By the float without its sign. */
    private final Map<FloatBits, Whole> known = new HashMap<>();

    WholeFloats(Uninterpreted functions, int productWidth) {
        this.functions = functions;
        this.productWidth = productWidth;
    }

    Term convert(Type.Fp to, Term value, boolean signed) {
        Term size = signed ? value.abs() : value;
        FloatBits rounded = new FloatBits(
                to,
                functions.apply(
                        new Symbol("conversion to " + to, to.bits(), false),
                        () -> FloatArithmetic.CIRCUITS.fromInteger(to, size, false),
                        size));
        // These cases cannot arise. They tell a solver that the result is no NaN, no zero and, if so, finite.
        Term large = rounded.magnitudeOf(size.width() <= to.bias() ? 1 : Double.POSITIVE_INFINITY);
        Term magnitude = value.isZero()
                .ite(
                        large.like(0),
                        rounded.isFinite().and(rounded.isZero().not()).ite(rounded.magnitude(), large));
        Whole whole = new Whole(value, signed, isExact(to, size));
        return remember(rounded.with(whole.negative().concat(magnitude)), whole);
    }

    private static Term isExact(Type.Fp format, Term size) {
        int digits = Math.min(format.fraction(), format.bias()) + 1;
        return size.width() <= digits
                ? size.owner().truth(true)
                : size.extract(digits, size.width() - digits).isZero();
    }

    /** The sum by way of integers where both operands are exact, and otherwise the general one. */
    Term add(FloatBits a, FloatBits b, Supplier<Term> general) {
        Whole x = whole(a);
        Whole y = whole(b);
        if (x == null || y == null || (a.bits().isConstant() && b.bits().isConstant())) {
            return general.get();
        }
        // One more bit for a sign, and one for the carry.
        int width = Math.max(x.value().width(), y.value().width()) + 2;
        Term sum = signedAs(a, x, width).add(signedAs(b, y, width));
        FloatBits converted = a.with(convert(a.format(), sum, true));
        Term sign = sum.isZero().ite(a.sign().and(b.sign()), sum.sign());
        Term exact = x.exact().and(y.exact());
        return remember(
                either(exact, a.with(sign.concat(converted.magnitude())), general),
                new Whole(sum, true, exact.and(isExact(a.format(), sum.abs()))));
    }

    private static Term signedAs(FloatBits a, Whole x, int width) {
        return differ(a.sign(), x.negative()).ite(x.at(width).neg(), x.at(width));
    }

    /** The product by way of integers where both operands are exact and it does not overflow. */
    Term multiply(FloatBits a, FloatBits b, Supplier<Term> general) {
        Whole x = whole(a);
        Whole y = whole(b);
        if (x == null || y == null || (a.bits().isConstant() && b.bits().isConstant())) {
            return general.get();
        }
        boolean signed = x.signed() || y.signed();
        Term left = x.at(productWidth);
        Term right = y.at(productWidth);
        Term product = left.mul(right);
        Term overflows = x.value().width() + y.value().width() <= productWidth
                ? product.owner().truth(false)
                : left.test(signed ? Term.Kind.SMULO : Term.Kind.UMULO, right);
        Term exact = x.exact()
                .and(y.exact())
                .and(x.fits(productWidth, signed))
                .and(y.fits(productWidth, signed))
                .and(overflows.not());
        FloatBits converted = a.with(convert(a.format(), product, signed));
        // The sign is that of the operands. Taking it from the product, where there is one, spares a solver that proof.
        Term flipped = differ(differ(a.sign(), x.negative()), differ(b.sign(), y.negative()));
        Term sign = x.value()
                .isZero()
                .or(y.value().isZero())
                .ite(differ(a.sign(), b.sign()), differ(converted.sign(), flipped));
        return remember(
                either(exact, a.with(sign.concat(converted.magnitude())), general),
                new Whole(product, signed, exact.and(isExact(a.format(), signed ? product.abs() : product))));
    }

    private static FloatBits either(Term exact, FloatBits whole, Supplier<Term> general) {
        if (exact.isOnesConstant()) {
            return whole;
        }
        FloatBits other = whole.with(general.get());
        return whole.with(
                exact.ite(whole.sign(), other.sign()).concat(exact.ite(whole.magnitude(), other.magnitude())));
    }

    private Term remember(FloatBits result, Whole whole) {
        known.putIfAbsent(unsigned(result), whole);
        return result.bits();
    }

    private @Nullable Whole whole(FloatBits a) {
        if (!a.bits().isConstant()) {
            return known.get(unsigned(a));
        }
        double number = a.format().decode(a.bits().value().longValue());
        if (number != Math.rint(number) || Math.abs(number) >= 0x1p62) {
            return null;
        }
        BigInteger value = BigInteger.valueOf((long) number);
        boolean signed = value.signum() < 0;
        int width = Math.max(1, value.bitLength() + (signed ? 1 : 0));
        return new Whole(
                a.bits().owner().constant(width, value),
                signed,
                a.bits().owner().truth(true));
    }

    private static FloatBits unsigned(FloatBits a) {
        return a.with(a.magnitude().resize(a.bits().width()));
    }
}
