package dev.foldsmith.term;

import java.math.BigInteger;

/** A bit-vector term. Equal terms of one {@link Terms} are the same object, and are simplified as they are built. */
public final class Term {
    /** The operations. Division by zero and oversized shifts give what SMT-LIB says. */
    public enum Kind {
        CONSTANT,
        VARIABLE,
        NOT,
        AND,
        OR,
        XOR,
        ADD,
        SUB,
        MUL,
        UDIV,
        UREM,
        SDIV,
        SREM,
        SHL,
        LSHR,
        ASHR,
        EQ,
        ULT,
        SLT,
        ITE,
        SEXT,
        EXTRACT,
        CONCAT,
        CTPOP,
        CTLZ,
        CTTZ,
        UMULO,
        SMULO
    }

    final Terms owner;
    final Kind kind;
    final int width;
    final int id;
    final Term[] args;
    /** A constant's value, an extract's lowest bit, or 1 for a variable that is rarely set. */
    final BigInteger number;

    Term(Terms owner, Kind kind, int width, int id, BigInteger number, Term... args) {
        this.owner = owner;
        this.kind = kind;
        this.width = width;
        this.id = id;
        this.number = number;
        this.args = args;
    }

    public Terms owner() {
        return owner;
    }

    public Kind kind() {
        return kind;
    }

    public int width() {
        return width;
    }

    /** Unique among its owner's terms, and greater than its arguments' ids. */
    public int id() {
        return id;
    }

    public int arity() {
        return args.length;
    }

    public Term arg(int index) {
        return args[index];
    }

    /** The unsigned value of a constant. */
    public BigInteger value() {
        return number;
    }

    /** The lowest bit that an extract takes. */
    public int offset() {
        return number.intValue();
    }

    /** Whether this variable is a flag, such as poison, that tests should seldom set. */
    public boolean isRare() {
        return kind == Kind.VARIABLE && number.signum() > 0;
    }

    public boolean isConstant() {
        return kind == Kind.CONSTANT;
    }

    public boolean isZeroConstant() {
        return isConstant() && number.signum() == 0;
    }

    public boolean isOnesConstant() {
        return isConstant() && number.bitCount() == width;
    }

    /** A constant of this term's width. */
    public Term like(long value) {
        return owner.constant(width, value);
    }

    public Term signedMin() {
        return owner.constant(width, BigInteger.ONE.shiftLeft(width - 1));
    }

    /** An operation on two terms of one width, whose result has that width. */
    public Term apply(Kind operation, Term other) {
        return owner.make(operation, width, 0, this, other);
    }

    /** A test of two terms of one width. */
    public Term test(Kind operation, Term other) {
        return owner.make(operation, 1, 0, this, other);
    }

    /** The same operation on other arguments of the same widths. */
    public Term with(Term... others) {
        return owner.make(kind, width, offset(), others);
    }

    /** One of the bit counts. */
    public Term count(Kind operation) {
        return owner.make(operation, width, 0, this);
    }

    public Term not() {
        return owner.make(Kind.NOT, width, 0, this);
    }

    public Term and(Term other) {
        return apply(Kind.AND, other);
    }

    public Term or(Term other) {
        return apply(Kind.OR, other);
    }

    public Term xor(Term other) {
        return apply(Kind.XOR, other);
    }

    public Term implies(Term other) {
        return not().or(other);
    }

    public Term add(Term other) {
        return apply(Kind.ADD, other);
    }

    public Term add(long other) {
        return add(like(other));
    }

    public Term sub(Term other) {
        return apply(Kind.SUB, other);
    }

    public Term neg() {
        return like(0).sub(this);
    }

    public Term abs() {
        return sign().ite(neg(), this);
    }

    public Term mul(Term other) {
        return apply(Kind.MUL, other);
    }

    public Term shl(Term amount) {
        return apply(Kind.SHL, amount);
    }

    public Term lshr(Term amount) {
        return apply(Kind.LSHR, amount);
    }

    public Term ashr(Term amount) {
        return apply(Kind.ASHR, amount);
    }

    public Term eq(Term other) {
        return test(Kind.EQ, other);
    }

    public Term ne(Term other) {
        return eq(other).not();
    }

    public Term isZero() {
        return eq(like(0));
    }

    public Term isNonZero() {
        return isZero().not();
    }

    public Term ult(Term other) {
        return test(Kind.ULT, other);
    }

    public Term ule(Term other) {
        return other.ult(this).not();
    }

    public Term slt(Term other) {
        return test(Kind.SLT, other);
    }

    public Term ite(Term then, Term otherwise) {
        return owner.make(Kind.ITE, then.width, 0, this, then, otherwise);
    }

    public Term extract(int lowest, int bits) {
        return owner.make(Kind.EXTRACT, bits, lowest, this);
    }

    public Term bit(int index) {
        return extract(index, 1);
    }

    public Term sign() {
        return bit(width - 1);
    }

    /** This term above the other. */
    public Term concat(Term low) {
        return owner.make(Kind.CONCAT, width + low.width, 0, this, low);
    }

    /** This term above so many zeros. */
    public Term padded(int zeros) {
        return zeros == 0 ? this : concat(owner.constant(zeros, 0));
    }

    /** Zero-extended or truncated. */
    public Term resize(int bits) {
        return bits <= width
                ? extract(0, bits)
                : owner.constant(bits - width, 0).concat(this);
    }

    /** Sign-extended or truncated. */
    public Term resizeSigned(int bits) {
        return bits <= width ? extract(0, bits) : owner.make(Kind.SEXT, bits, 0, this);
    }

    public Term resize(int bits, boolean signed) {
        return signed ? resizeSigned(bits) : resize(bits);
    }

    @Override
    public int hashCode() {
        return id;
    }
}
