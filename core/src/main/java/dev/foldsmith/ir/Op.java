package dev.foldsmith.ir;

import static dev.foldsmith.ir.Op.Form.BINARY;
import static dev.foldsmith.ir.Op.Form.CAST;
import static dev.foldsmith.ir.Op.Form.INTRINSIC;
import static dev.foldsmith.ir.Op.Form.SPECIAL;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** Every instruction and intrinsic that Foldsmith understands. */
public enum Op {
    ADD(BINARY),
    SUB(BINARY),
    MUL(BINARY),
    UDIV(BINARY),
    SDIV(BINARY),
    UREM(BINARY),
    SREM(BINARY),
    SHL(BINARY),
    LSHR(BINARY),
    ASHR(BINARY),
    AND(BINARY),
    OR(BINARY),
    XOR(BINARY),
    FADD(BINARY),
    FSUB(BINARY),
    FMUL(BINARY),
    FDIV(BINARY),
    FREM(BINARY),

    TRUNC(CAST),
    ZEXT(CAST),
    SEXT(CAST),
    FPTRUNC(CAST),
    FPEXT(CAST),
    FPTOUI(CAST),
    FPTOSI(CAST),
    UITOFP(CAST),
    SITOFP(CAST),
    BITCAST(CAST),
    PTRTOINT(CAST),
    PTRTOADDR(CAST),

    FNEG(SPECIAL),
    ICMP(SPECIAL),
    FCMP(SPECIAL),
    SELECT(SPECIAL),
    FREEZE(SPECIAL),
    EXTRACTVALUE(SPECIAL),
    INSERTVALUE(SPECIAL),
    EXTRACTELEMENT(SPECIAL),
    INSERTELEMENT(SPECIAL),
    SHUFFLEVECTOR(SPECIAL),
    /** Operands: the base, one index, and the element size in bytes. */
    GETELEMENTPTR(SPECIAL),
    LOAD(SPECIAL),
    STORE(SPECIAL),
    /** Operand: the size in bytes. */
    ALLOCA(SPECIAL),
    /** A call of a function about which nothing is known. */
    CALL(SPECIAL),
    PHI(SPECIAL),
    BR(SPECIAL),
    /** Operands: the value, then the cases. Labels: the default, then the cases. */
    SWITCH(SPECIAL),
    RET(SPECIAL),
    UNREACHABLE(SPECIAL),

    ABS("abs", 1),
    SMIN("smin", 2),
    SMAX("smax", 2),
    UMIN("umin", 2),
    UMAX("umax", 2),
    CTPOP("ctpop", 1),
    CTLZ("ctlz", 1),
    CTTZ("cttz", 1),
    BSWAP("bswap", 1),
    BITREVERSE("bitreverse", 1),
    FSHL("fshl", 3),
    FSHR("fshr", 3),
    CLMUL("clmul", 2),
    SCMP("scmp", 2),
    UCMP("ucmp", 2),
    SADD_OVERFLOW("sadd.with.overflow", 2),
    UADD_OVERFLOW("uadd.with.overflow", 2),
    SSUB_OVERFLOW("ssub.with.overflow", 2),
    USUB_OVERFLOW("usub.with.overflow", 2),
    SMUL_OVERFLOW("smul.with.overflow", 2),
    UMUL_OVERFLOW("umul.with.overflow", 2),
    SADD_SAT("sadd.sat", 2),
    UADD_SAT("uadd.sat", 2),
    SSUB_SAT("ssub.sat", 2),
    USUB_SAT("usub.sat", 2),
    SSHL_SAT("sshl.sat", 2),
    USHL_SAT("ushl.sat", 2),
    SMUL_FIX("smul.fix", 2),
    UMUL_FIX("umul.fix", 2),
    SMUL_FIX_SAT("smul.fix.sat", 2),
    UMUL_FIX_SAT("umul.fix.sat", 2),
    SDIV_FIX("sdiv.fix", 2),
    UDIV_FIX("udiv.fix", 2),
    SDIV_FIX_SAT("sdiv.fix.sat", 2),
    UDIV_FIX_SAT("udiv.fix.sat", 2),
    EXPECT("expect", 2),
    ASSUME("assume", 1),

    FABS("fabs", 1),
    COPYSIGN("copysign", 2),
    MINNUM("minnum", 2),
    MAXNUM("maxnum", 2),
    MINIMUM("minimum", 2),
    MAXIMUM("maximum", 2),
    MINIMUMNUM("minimumnum", 2),
    MAXIMUMNUM("maximumnum", 2),
    FLOOR("floor", 1),
    CEIL("ceil", 1),
    FTRUNC("trunc", 1),
    RINT("rint", 1),
    NEARBYINT("nearbyint", 1),
    ROUND("round", 1),
    ROUNDEVEN("roundeven", 1),
    SQRT("sqrt", 1),
    FMA("fma", 3),
    FMULADD("fmuladd", 3),
    CANONICALIZE("canonicalize", 1),
    LDEXP("ldexp", 2),
    FREXP("frexp", 1),
    IS_FPCLASS("is.fpclass", 1),
    FPTOSI_SAT("fptosi.sat", 1),
    FPTOUI_SAT("fptoui.sat", 1),

    REDUCE_ADD("vector.reduce.add", 1),
    REDUCE_MUL("vector.reduce.mul", 1),
    REDUCE_AND("vector.reduce.and", 1),
    REDUCE_OR("vector.reduce.or", 1),
    REDUCE_XOR("vector.reduce.xor", 1),
    REDUCE_SMIN("vector.reduce.smin", 1),
    REDUCE_SMAX("vector.reduce.smax", 1),
    REDUCE_UMIN("vector.reduce.umin", 1),
    REDUCE_UMAX("vector.reduce.umax", 1),
    REDUCE_FADD("vector.reduce.fadd", 2),
    REDUCE_FMUL("vector.reduce.fmul", 2),
    REDUCE_FMIN("vector.reduce.fmin", 1),
    REDUCE_FMAX("vector.reduce.fmax", 1),
    REDUCE_FMINIMUM("vector.reduce.fminimum", 1),
    REDUCE_FMAXIMUM("vector.reduce.fmaximum", 1),

    MEMSET("memset", 3),
    MEMCPY("memcpy", 3),
    MEMMOVE("memmove", 3);

    /** How an operation is written. */
    public enum Form {
        BINARY,
        CAST,
        SPECIAL,
        INTRINSIC
    }

    private final Form form;
    private final String keyword;
    private final int arity;

    Op(Form form) {
        this.form = form;
        this.keyword = name().toLowerCase(Locale.ROOT);
        this.arity = form == BINARY ? 2 : 1;
    }

    Op(String intrinsic, int arity) {
        this.form = INTRINSIC;
        this.keyword = intrinsic;
        this.arity = arity;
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

    /** Whether the first two operands may be exchanged. */
    public boolean isCommutative() {
        return switch (this) {
            case ADD,
                    MUL,
                    AND,
                    OR,
                    XOR,
                    FADD,
                    FMUL,
                    SMIN,
                    SMAX,
                    UMIN,
                    UMAX,
                    CLMUL,
                    SADD_OVERFLOW,
                    UADD_OVERFLOW,
                    SMUL_OVERFLOW,
                    UMUL_OVERFLOW,
                    SADD_SAT,
                    UADD_SAT,
                    MINNUM,
                    MAXNUM,
                    MINIMUM,
                    MAXIMUM,
                    MINIMUMNUM,
                    MAXIMUMNUM,
                    FMA,
                    FMULADD -> true;
            default -> false;
        };
    }

    public boolean isTerminator() {
        return this == BR || this == SWITCH || this == RET || this == UNREACHABLE;
    }

    public boolean writesMemory() {
        return this == STORE || this == CALL || this == MEMSET || this == MEMCPY || this == MEMMOVE;
    }

    /** Whether it reads memory itself, as a call does not. */
    public boolean readsMemory() {
        return this == LOAD || this == MEMCPY || this == MEMMOVE;
    }

    /** Whether the instruction must stay although nothing uses its result. */
    public boolean hasEffect() {
        return writesMemory() || isTerminator() || this == ASSUME;
    }

    /** Whether the result depends on the operands alone, and not on the instruction's place. */
    public boolean isPure() {
        return !hasEffect() && this != LOAD && this != ALLOCA && this != PHI && this != FREEZE;
    }

    /** Whether each lane of the result depends only on the same lane of the operands. */
    public boolean isLaneWise() {
        return switch (this) {
            case FREEZE -> true;
            case BITCAST, EXTRACTVALUE, INSERTVALUE, EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR, GETELEMENTPTR ->
                false;
            default -> isPure() && !isReduction() && !isOverflow() && this != FREXP;
        };
    }

    public boolean isReduction() {
        return keyword.startsWith("vector.reduce.");
    }

    public boolean isOverflow() {
        return keyword.endsWith(".with.overflow");
    }

    public boolean isFixedPoint() {
        return keyword.contains(".fix");
    }

    public boolean isDivision() {
        return this == UDIV || this == SDIV || this == UREM || this == SREM;
    }

    /** Whether the operands, the first at least, are floats. */
    public boolean takesFloats() {
        return switch (this) {
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP, FPTRUNC, FPEXT, FPTOUI, FPTOSI -> true;
            default -> EnumSet.range(FABS, FPTOUI_SAT).contains(this) || keyword.startsWith("vector.reduce.f");
        };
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
