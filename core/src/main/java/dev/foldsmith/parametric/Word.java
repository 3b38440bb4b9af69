package dev.foldsmith.parametric;

import java.math.BigInteger;
import java.util.List;

/**
 * A bit-vector term whose width may be symbolic. A word of the constant width one is a truth value. Equal words of one
 * {@link Words} are the same object.
 *
 * @param id greater than the arguments' ids
 */
record Word(Words owner, int id, Kind kind, Linear width, List<Word> args, Linear amount, BigInteger value) {
    enum Kind {
        /** A signed value, which wraps to the width. */
        LITERAL,
        VARIABLE,
        /** The amount, which wraps to the width. */
        NUMBER,
        NOT,
        AND,
        XOR,
        ITE,
        ADD,
        SUB,
        /** By the amount, which is never negative, and may pass the width. So is that of {@link #LSHR}. */
        SHL,
        LSHR,
        ZEXT,
        TRUNC,
        MUL,
        /** Nothing is known of a quotient or a remainder by zero, except that equal operands give equal results. */
        UDIV,
        UREM,
        SDIV,
        SREM,
        BITREVERSE,
        BSWAP,
        EQ,
        ULT,
        SIGN,
        /** Whether the amount is at least zero. */
        NATURAL,
        /** Whether the product of the first two arguments overflows. The third is that product, wrapped. */
        UMULO,
        SMULO
    }

    Word arg(int index) {
        return args.get(index);
    }

    boolean isTruth() {
        return width.equals(Linear.ONE);
    }

    boolean isLiteral() {
        return kind == Kind.LITERAL;
    }

    boolean is(long literal) {
        return isLiteral() && value.equals(BigInteger.valueOf(literal));
    }

    /** A literal of this word's width. */
    Word like(long literal) {
        return owner.literal(width, BigInteger.valueOf(literal));
    }

    Word signedMin() {
        return like(1).shl(width.plus(-1));
    }

    /** An operation on two words of one width, whose result has that width. */
    Word apply(Kind operation, Word other) {
        return owner.make(operation, width, Linear.ZERO, this, other);
    }

    /** An operation on this word alone, whose result has its width. */
    Word apply(Kind operation) {
        return owner.make(operation, width, Linear.ZERO, this);
    }

    Word not() {
        return apply(Kind.NOT);
    }

    Word and(Word other) {
        return apply(Kind.AND, other);
    }

    Word or(Word other) {
        return not().and(other.not()).not();
    }

    Word xor(Word other) {
        return apply(Kind.XOR, other);
    }

    Word implies(Word other) {
        return not().or(other);
    }

    Word ite(Word then, Word otherwise) {
        return owner.make(Kind.ITE, then.width, Linear.ZERO, this, then, otherwise);
    }

    Word add(Word other) {
        return apply(Kind.ADD, other);
    }

    Word sub(Word other) {
        return apply(Kind.SUB, other);
    }

    Word neg() {
        return like(0).sub(this);
    }

    Word abs() {
        return sign().ite(neg(), this);
    }

    Word mul(Word other) {
        return apply(Kind.MUL, other);
    }

    Word shl(Linear by) {
        return owner.make(Kind.SHL, width, by, this);
    }

    Word lshr(Linear by) {
        return owner.make(Kind.LSHR, width, by, this);
    }

    Word ashr(Linear by) {
        return sign().ite(not().lshr(by).not(), lshr(by));
    }

    Word zext(Linear wider) {
        return owner.make(Kind.ZEXT, wider, Linear.ZERO, this);
    }

    Word sext(Linear wider) {
        return sign().ite(not().zext(wider).not(), zext(wider));
    }

    Word trunc(Linear narrower) {
        return owner.make(Kind.TRUNC, narrower, Linear.ZERO, this);
    }

    Word eq(Word other) {
        return owner.make(Kind.EQ, Linear.ONE, Linear.ZERO, this, other);
    }

    Word ne(Word other) {
        return eq(other).not();
    }

    Word isZero() {
        return eq(like(0));
    }

    Word ult(Word other) {
        return owner.make(Kind.ULT, Linear.ONE, Linear.ZERO, this, other);
    }

    Word slt(Word other) {
        return sign().xor(other.sign()).ite(sign(), ult(other));
    }

    Word sign() {
        return owner.make(Kind.SIGN, Linear.ONE, Linear.ZERO, this);
    }

    Word productOverflows(Word other, boolean signed) {
        return owner.make(signed ? Kind.SMULO : Kind.UMULO, Linear.ONE, Linear.ZERO, this, other, mul(other));
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id;
    }
}
