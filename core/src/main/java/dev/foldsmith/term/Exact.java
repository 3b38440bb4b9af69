package dev.foldsmith.term;

import java.math.BigInteger;

/** Evaluates one operation on unsigned integers of any width. */
final class Exact {
    private Exact() {}

    static BigInteger wrap(BigInteger value, int width) {
        return value.signum() >= 0 && value.bitLength() <= width
                ? value
                : value.and(BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE));
    }

    static BigInteger signed(BigInteger value, int width) {
        return value.testBit(width - 1) ? value.subtract(BigInteger.ONE.shiftLeft(width)) : value;
    }

    /** The first argument has {@code in} bits. Arguments that the operation lacks are ignored. */
    static BigInteger apply(Term.Kind kind, int width, int offset, int in, BigInteger a, BigInteger b, BigInteger c) {
        return wrap(
                switch (kind) {
                    case CONSTANT, VARIABLE -> throw new IllegalArgumentException(kind + " is no operation");
                    case NOT -> a.not();
                    case AND -> a.and(b);
                    case OR -> a.or(b);
                    case XOR -> a.xor(b);
                    case ADD -> a.add(b);
                    case SUB -> a.subtract(b);
                    case MUL -> a.multiply(b);
                    case UDIV -> b.signum() == 0 ? BigInteger.ONE.negate() : a.divide(b);
                    case UREM -> b.signum() == 0 ? a : a.mod(b);
                    case SDIV ->
                        b.signum() == 0
                                ? BigInteger.valueOf(a.testBit(in - 1) ? 1 : -1)
                                : signed(a, in).divide(signed(b, in));
                    case SREM -> b.signum() == 0 ? a : signed(a, in).remainder(signed(b, in));
                    case SHL -> a.shiftLeft(amount(b, in));
                    case LSHR -> a.shiftRight(amount(b, in));
                    case ASHR -> signed(a, in).shiftRight(amount(b, in));
                    case EQ -> truth(a.equals(b));
                    case ULT -> truth(a.compareTo(b) < 0);
                    case SLT -> truth(signed(a, in).compareTo(signed(b, in)) < 0);
                    case ITE -> a.signum() != 0 ? b : c;
                    case SEXT -> signed(a, in);
                    case EXTRACT -> a.shiftRight(offset);
                    case CONCAT -> a.shiftLeft(width - in).or(b);
                    case CTPOP -> BigInteger.valueOf(a.bitCount());
                    case CTLZ -> BigInteger.valueOf((long) in - a.bitLength());
                    case CTTZ -> BigInteger.valueOf(a.signum() == 0 ? in : a.getLowestSetBit());
                    case UMULO -> truth(a.multiply(b).bitLength() > in);
                    case SMULO -> truth(signed(a, in).multiply(signed(b, in)).bitLength() >= in);
                },
                width);
    }

    private static int amount(BigInteger amount, int width) {
        return amount.bitLength() > 30 ? width : Math.min(amount.intValue(), width);
    }

    private static BigInteger truth(boolean value) {
        return value ? BigInteger.ONE : BigInteger.ZERO;
    }
}
