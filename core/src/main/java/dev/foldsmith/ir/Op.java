package dev.foldsmith.ir;

import static dev.foldsmith.ir.Op.Form.BINARY;
import static dev.foldsmith.ir.Op.Form.CAST;
import static dev.foldsmith.ir.Op.Form.INTRINSIC;
import static dev.foldsmith.ir.Op.Form.SPECIAL;
import static dev.foldsmith.ir.Op.Trait.COMMUTATIVE;
import static dev.foldsmith.ir.Op.Trait.DIVISION;
import static dev.foldsmith.ir.Op.Trait.FIXED_POINT;
import static dev.foldsmith.ir.Op.Trait.FLOATS;
import static dev.foldsmith.ir.Op.Trait.MULTIPLIES;
import static dev.foldsmith.ir.Op.Trait.OVERFLOW;
import static dev.foldsmith.ir.Op.Trait.PICKS_LESSER;
import static dev.foldsmith.ir.Op.Trait.PLACED;
import static dev.foldsmith.ir.Op.Trait.READS;
import static dev.foldsmith.ir.Op.Trait.REDUCTION;
import static dev.foldsmith.ir.Op.Trait.RESHAPES;
import static dev.foldsmith.ir.Op.Trait.SATURATING;
import static dev.foldsmith.ir.Op.Trait.SIGNED;
import static dev.foldsmith.ir.Op.Trait.TERMINATOR;
import static dev.foldsmith.ir.Op.Trait.WRITES;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every instruction and intrinsic that Foldsmith understands. */
public enum Op {
    ADD(BINARY, COMMUTATIVE),
    SUB(BINARY),
    MUL(BINARY, COMMUTATIVE, MULTIPLIES),
    UDIV(BINARY, DIVISION),
    SDIV(BINARY, SIGNED, DIVISION),
    UREM(BINARY, DIVISION),
    SREM(BINARY, SIGNED, DIVISION),
    SHL(BINARY),
    LSHR(BINARY),
    ASHR(BINARY, SIGNED),
    AND(BINARY, COMMUTATIVE),
    OR(BINARY, COMMUTATIVE),
    XOR(BINARY, COMMUTATIVE),
    FADD(BINARY, FLOATS, COMMUTATIVE),
    FSUB(BINARY, FLOATS),
    FMUL(BINARY, FLOATS, COMMUTATIVE, MULTIPLIES),
    FDIV(BINARY, FLOATS),
    FREM(BINARY, FLOATS),

    TRUNC(CAST),
    ZEXT(CAST),
    SEXT(CAST, SIGNED),
    FPTRUNC(CAST, FLOATS),
    FPEXT(CAST, FLOATS),
    FPTOUI(CAST, FLOATS),
    FPTOSI(CAST, SIGNED, FLOATS),
    UITOFP(CAST),
    SITOFP(CAST, SIGNED),
    BITCAST(CAST, RESHAPES),
    PTRTOINT(CAST),
    PTRTOADDR(CAST),
    INTTOPTR(CAST),

    FNEG(SPECIAL, FLOATS),
    ICMP(SPECIAL),
    FCMP(SPECIAL, FLOATS),
    SELECT(SPECIAL),
    FREEZE(SPECIAL, PLACED),
    EXTRACTVALUE(SPECIAL, RESHAPES),
    INSERTVALUE(SPECIAL, RESHAPES),
    EXTRACTELEMENT(SPECIAL, RESHAPES),
    INSERTELEMENT(SPECIAL, RESHAPES),
    SHUFFLEVECTOR(SPECIAL, RESHAPES),
    /** Operands: the base, one index, and the element size in bytes. */
    GETELEMENTPTR(SPECIAL, RESHAPES),
    LOAD(SPECIAL, READS),
    STORE(SPECIAL, WRITES),
    /** Operand: the size in bytes. */
    ALLOCA(SPECIAL, PLACED),
    /** A call of a {@link Builtin}, or of a function of which only its attributes are known. */
    CALL(SPECIAL, WRITES),
    PHI(SPECIAL, PLACED),
    /** Operands: a phi of a loop's header, and its value after this block's branch back. See {@link Loops}. */
    CARRY(SPECIAL, PLACED),
    BR(SPECIAL, TERMINATOR),
    /** Operands: the value, then the cases. Labels: the default, then the cases. */
    SWITCH(SPECIAL, TERMINATOR),
    RET(SPECIAL, TERMINATOR),
    UNREACHABLE(SPECIAL, TERMINATOR),

    ABS("abs", 1),
    SMIN("smin", 2, SIGNED, COMMUTATIVE, PICKS_LESSER),
    SMAX("smax", 2, SIGNED, COMMUTATIVE),
    UMIN("umin", 2, COMMUTATIVE, PICKS_LESSER),
    UMAX("umax", 2, COMMUTATIVE),
    CTPOP("ctpop", 1),
    CTLZ("ctlz", 1),
    CTTZ("cttz", 1),
    BSWAP("bswap", 1),
    BITREVERSE("bitreverse", 1),
    FSHL("fshl", 3),
    FSHR("fshr", 3),
    CLMUL("clmul", 2, COMMUTATIVE, MULTIPLIES),
    SCMP("scmp", 2, SIGNED),
    UCMP("ucmp", 2),
    SADD_OVERFLOW("sadd.with.overflow", 2, ADD, OVERFLOW, SIGNED, COMMUTATIVE),
    UADD_OVERFLOW("uadd.with.overflow", 2, ADD, OVERFLOW, COMMUTATIVE),
    SSUB_OVERFLOW("ssub.with.overflow", 2, SUB, OVERFLOW, SIGNED),
    USUB_OVERFLOW("usub.with.overflow", 2, SUB, OVERFLOW),
    SMUL_OVERFLOW("smul.with.overflow", 2, MUL, OVERFLOW, SIGNED, COMMUTATIVE, MULTIPLIES),
    UMUL_OVERFLOW("umul.with.overflow", 2, MUL, OVERFLOW, COMMUTATIVE, MULTIPLIES),
    SADD_SAT("sadd.sat", 2, ADD, SATURATING, SIGNED, COMMUTATIVE),
    UADD_SAT("uadd.sat", 2, ADD, SATURATING, COMMUTATIVE),
    SSUB_SAT("ssub.sat", 2, SUB, SATURATING, SIGNED),
    USUB_SAT("usub.sat", 2, SUB, SATURATING),
    SSHL_SAT("sshl.sat", 2, SHL, SATURATING, SIGNED),
    USHL_SAT("ushl.sat", 2, SHL, SATURATING),
    SMUL_FIX("smul.fix", 2, MUL, FIXED_POINT, SIGNED, MULTIPLIES),
    UMUL_FIX("umul.fix", 2, MUL, FIXED_POINT, MULTIPLIES),
    SMUL_FIX_SAT("smul.fix.sat", 2, MUL, FIXED_POINT, SATURATING, SIGNED, MULTIPLIES),
    UMUL_FIX_SAT("umul.fix.sat", 2, MUL, FIXED_POINT, SATURATING, MULTIPLIES),
    SDIV_FIX("sdiv.fix", 2, SDIV, FIXED_POINT, SIGNED),
    UDIV_FIX("udiv.fix", 2, UDIV, FIXED_POINT),
    SDIV_FIX_SAT("sdiv.fix.sat", 2, SDIV, FIXED_POINT, SATURATING, SIGNED),
    UDIV_FIX_SAT("udiv.fix.sat", 2, UDIV, FIXED_POINT, SATURATING),
    PEXT("x86.bmi.pext", 2),
    PDEP("x86.bmi.pdep", 2),
    PTRMASK("ptrmask", 2),
    EXPECT("expect", 2),
    ASSUME("assume", 1),

    FABS("fabs", 1, FLOATS),
    COPYSIGN("copysign", 2, FLOATS),
    MINNUM("minnum", 2, FLOATS, COMMUTATIVE, PICKS_LESSER),
    MAXNUM("maxnum", 2, FLOATS, COMMUTATIVE),
    MINIMUM("minimum", 2, FLOATS, COMMUTATIVE, PICKS_LESSER),
    MAXIMUM("maximum", 2, FLOATS, COMMUTATIVE),
    MINIMUMNUM("minimumnum", 2, FLOATS, COMMUTATIVE, PICKS_LESSER),
    MAXIMUMNUM("maximumnum", 2, FLOATS, COMMUTATIVE),
    FLOOR("floor", 1, FLOATS),
    CEIL("ceil", 1, FLOATS),
    FTRUNC("trunc", 1, FLOATS),
    RINT("rint", 1, FLOATS),
    NEARBYINT("nearbyint", 1, FLOATS),
    ROUND("round", 1, FLOATS),
    ROUNDEVEN("roundeven", 1, FLOATS),
    SQRT("sqrt", 1, FLOATS),
    FMA("fma", 3, FLOATS, COMMUTATIVE),
    FMULADD("fmuladd", 3, FLOATS, COMMUTATIVE, MULTIPLIES),
    CANONICALIZE("canonicalize", 1, FLOATS),
    LDEXP("ldexp", 2, FLOATS),
    FREXP("frexp", 1, FLOATS, RESHAPES),
    IS_FPCLASS("is.fpclass", 1, FLOATS),
    FPTOSI_SAT("fptosi.sat", 1, FPTOSI, SATURATING, SIGNED, FLOATS),
    FPTOUI_SAT("fptoui.sat", 1, FPTOUI, SATURATING, FLOATS),

    REDUCE_ADD("vector.reduce.add", 1, ADD, REDUCTION),
    REDUCE_MUL("vector.reduce.mul", 1, MUL, REDUCTION, MULTIPLIES),
    REDUCE_AND("vector.reduce.and", 1, AND, REDUCTION),
    REDUCE_OR("vector.reduce.or", 1, OR, REDUCTION),
    REDUCE_XOR("vector.reduce.xor", 1, XOR, REDUCTION),
    REDUCE_SMIN("vector.reduce.smin", 1, SMIN, REDUCTION, SIGNED),
    REDUCE_SMAX("vector.reduce.smax", 1, SMAX, REDUCTION, SIGNED),
    REDUCE_UMIN("vector.reduce.umin", 1, UMIN, REDUCTION),
    REDUCE_UMAX("vector.reduce.umax", 1, UMAX, REDUCTION),
    REDUCE_FADD("vector.reduce.fadd", 2, FADD, REDUCTION, FLOATS),
    REDUCE_FMUL("vector.reduce.fmul", 2, FMUL, REDUCTION, FLOATS, MULTIPLIES),
    REDUCE_FMIN("vector.reduce.fmin", 1, MINNUM, REDUCTION, FLOATS),
    REDUCE_FMAX("vector.reduce.fmax", 1, MAXNUM, REDUCTION, FLOATS),
    REDUCE_FMINIMUM("vector.reduce.fminimum", 1, MINIMUM, REDUCTION, FLOATS),
    REDUCE_FMAXIMUM("vector.reduce.fmaximum", 1, MAXIMUM, REDUCTION, FLOATS),

    MEMSET("memset", 3, WRITES),
    MEMCPY("memcpy", 3, READS, WRITES),
    MEMMOVE("memmove", 3, READS, WRITES);

    /** How an operation is written. */
    public enum Form {
        BINARY,
        CAST,
        SPECIAL,
        INTRINSIC
    }

    /** What an operation declares of itself, so that nothing is read from its name. */
    enum Trait {
        /** The first two operands may be exchanged. */
        COMMUTATIVE,
        /** It reads or gives integers as signed. */
        SIGNED,
        /** The operands, the first at least, are floats. */
        FLOATS,
        MULTIPLIES,
        /** An integer quotient or remainder, which may be undefined. */
        DIVISION,
        /** A minimum. */
        PICKS_LESSER,
        SATURATING,
        /** It gives its base operation's result, and whether that overflowed. */
        OVERFLOW,
        FIXED_POINT,
        /** It combines the lanes of a vector by its base operation. */
        REDUCTION,
        /** A lane of the result does not come from the same lane of the operands. */
        RESHAPES,
        /** It reads memory itself, as a call does not. */
        READS,
        WRITES,
        TERMINATOR,
        /** Its result depends on where it stands, though it touches no memory. */
        PLACED
    }

    private final Form form;
    private final String keyword;
    private final int arity;
    private final @Nullable Op base;

    @SuppressWarnings("ImmutableEnumChecker") // It is filled once, and an EnumSet is one word to test.
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    Op(Form form, Trait... traits) {
        this.form = form;
        this.keyword = name().toLowerCase(Locale.ROOT);
        this.arity = form == BINARY ? 2 : 1;
        this.base = null;
        Collections.addAll(this.traits, traits);
    }

    Op(String intrinsic, int arity, Trait... traits) {
        this(intrinsic, arity, null, traits);
    }

    Op(String intrinsic, int arity, @Nullable Op base, Trait... traits) {
        this.form = INTRINSIC;
        this.keyword = intrinsic;
        this.arity = arity;
        this.base = base;
        Collections.addAll(this.traits, traits);
    }

    public Form form() {
        return form;
    }

    /** The opcode, or the intrinsic's name without {@code llvm.} and type suffixes. */
    public String keyword() {
        return keyword;
    }

    /** How many operands an intrinsic takes, immediates aside. */
    public int arity() {
        return arity;
    }

    /** The plain operation that this one checks, saturates, scales or reduces by. Of any other, itself. */
    public Op base() {
        return base == null ? this : base;
    }

    public boolean isCommutative() {
        return traits.contains(COMMUTATIVE);
    }

    public boolean isSigned() {
        return traits.contains(SIGNED);
    }

    public boolean takesFloats() {
        return traits.contains(FLOATS);
    }

    public boolean multiplies() {
        return traits.contains(MULTIPLIES);
    }

    public boolean isDivision() {
        return traits.contains(DIVISION);
    }

    public boolean picksLesser() {
        return traits.contains(PICKS_LESSER);
    }

    public boolean saturates() {
        return traits.contains(SATURATING);
    }

    public boolean isOverflow() {
        return traits.contains(OVERFLOW);
    }

    public boolean isFixedPoint() {
        return traits.contains(FIXED_POINT);
    }

    public boolean isReduction() {
        return traits.contains(REDUCTION);
    }

    public boolean readsMemory() {
        return traits.contains(READS);
    }

    public boolean writesMemory() {
        return traits.contains(WRITES);
    }

    /** Whether only processors with x86's BMI2 have it, and only at 32 and 64 bits. */
    public boolean needsBmi2() {
        return this == PEXT || this == PDEP;
    }

    /** Whether it computes a pointer, which no literal can stand for. */
    public boolean makesAddress() {
        return this == GETELEMENTPTR || this == INTTOPTR || this == PTRMASK;
    }

    public boolean isTerminator() {
        return traits.contains(TERMINATOR);
    }

    /** Whether the instruction must stay although nothing uses its result. */
    public boolean hasEffect() {
        return writesMemory() || isTerminator() || this == ASSUME || this == CARRY;
    }

    /** Whether the result depends on the operands alone, and not on the instruction's place. */
    public boolean isPure() {
        return !hasEffect() && !readsMemory() && !traits.contains(PLACED);
    }

    /** Whether each lane of the result depends only on the same lane of the operands. */
    public boolean isLaneWise() {
        return this == FREEZE || (isPure() && !isReduction() && !isOverflow() && !traits.contains(RESHAPES));
    }

    /** The flags that the operation may carry. Fast-math flags also need a float operand or result. */
    public Set<Flag> allowedFlags() {
        return switch (this) {
            case ADD, SUB, MUL, SHL, TRUNC -> Set.of(Flag.NUW, Flag.NSW);
            case UDIV, SDIV, LSHR, ASHR -> Set.of(Flag.EXACT);
            case OR -> Set.of(Flag.DISJOINT);
            case ZEXT, UITOFP -> Set.of(Flag.NNEG);
            case ICMP -> Set.of(Flag.SAMESIGN);
            case ABS, CTLZ, CTTZ -> Set.of(Flag.EDGE);
            case GETELEMENTPTR -> Set.of(Flag.INBOUNDS, Flag.NUSW, Flag.NUW);
            case SELECT, PHI, CALL -> Flag.FAST_MATH;
            case FPTOUI, FPTOSI, FPTOSI_SAT, FPTOUI_SAT, IS_FPCLASS, FREXP -> Set.of();
            default -> takesFloats() ? Flag.FAST_MATH : Set.of();
        };
    }
}
