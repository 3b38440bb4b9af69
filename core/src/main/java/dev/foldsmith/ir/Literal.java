package dev.foldsmith.ir;

import java.math.BigInteger;

/**
 * A scalar constant. An integer is held signed. A float is held as the bits of the equal double, whatever its type, so
 * that both survive a change of type. The one pointer literal is null.
 */
public record Literal(Type type, BigInteger value) implements Value {
    public static final Literal TRUE = of(Type.BOOL, 1);
    public static final Literal FALSE = of(Type.BOOL, 0);

    public Literal {
        if (type instanceof Type.Int(int width) && value.bitLength() >= width) {
            BigInteger modulus = BigInteger.ONE.shiftLeft(width);
            value = value.mod(modulus);
            value = value.testBit(width - 1) ? value.subtract(modulus) : value;
        } else if (type instanceof Type.Fp fp) {
            value = raw(fp.decode(fp.encode(Double.longBitsToDouble(value.longValue()))));
        }
    }

    public static Literal of(Type type, long value) {
        return new Literal(type, BigInteger.valueOf(value));
    }

    public static Literal of(Type type, BigInteger value) {
        return new Literal(type, value);
    }

    /** The float nearest to the number. */
    public static Literal real(Type type, double value) {
        return new Literal(type, raw(value));
    }

    /** The literal of a concrete type that has these bits in memory. */
    public static Literal ofBits(Type type, BigInteger bits) {
        return type instanceof Type.Fp fp ? real(type, fp.decode(bits.longValue())) : new Literal(type, bits);
    }

    private static BigInteger raw(double value) {
        return BigInteger.valueOf(Double.doubleToRawLongBits(value));
    }

    /** The bits in memory, unsigned. The type must be concrete. */
    public BigInteger bits() {
        BigInteger bits = type instanceof Type.Fp fp ? BigInteger.valueOf(fp.encode(real())) : value;
        return bits.signum() < 0 ? bits.add(BigInteger.ONE.shiftLeft(type.bits())) : bits;
    }

    /** The number that a float literal stands for. */
    public double real() {
        return Double.longBitsToDouble(value.longValue());
    }

    /** Whether this is the given small number, as an integer of its width or as a float. */
    public boolean is(long number) {
        return equals(type.isFloat() ? real(type, (double) number) : of(type, number));
    }
}
