package dev.foldsmith.analysis;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;

/** Sets of float classes, as the masks of {@code llvm.is.fpclass}. */
public final class FloatClasses {
    public static final int ALL = 0x3FF;
    public static final int NAN = 0x003;
    static final int INFINITE = 0x204;
    static final int NORMAL = 0x108;
    static final int SUBNORMAL = 0x090;
    static final int ZERO = 0x060;
    static final int NEGATIVE = 0x03C;
    static final int POSITIVE = 0x3C0;

    /** The top bit of a double's fraction, in which a literal of any float type says that it is a quiet NaN. */
    private static final int QUIET_BIT = 51;

    private FloatClasses() {}

    public static boolean isSignalling(Literal literal) {
        return Double.isNaN(literal.real()) && !literal.value().testBit(QUIET_BIT);
    }

    static int of(Literal literal) {
        double number = literal.real();
        if (Double.isNaN(number)) {
            return NAN;
        }
        int side = literal.value().signum() < 0 ? NEGATIVE : POSITIVE;
        return side & compared(Relation.FOEQ, number, (Type.Fp) literal.type());
    }

    /** The classes that have a member in the relation to the number. */
    static int compared(Relation relation, double number, Type.Fp format) {
        if (Double.isNaN(number)) {
            return relation.unordered() ? ALL : 0;
        }
        long firstNormal = 1L << format.fraction();
        long infinity = ((1L << format.exponent()) - 1) << format.fraction();
        long[] firsts = {0, 1, firstNormal, infinity, infinity + 1};
        int classes = relation.unordered() ? NAN : 0;
        for (int i = 0; i < 4; i++) {
            double low = format.decode(firsts[i]);
            double high = format.decode(firsts[i + 1] - 1);
            classes |= meets(relation, low, high, number) ? 0x40 << i : 0;
            classes |= meets(relation, -high, -low, number) ? 0x20 >> i : 0;
        }
        return classes;
    }

    private static boolean meets(Relation relation, double low, double high, double number) {
        return (relation.less() && low < number)
                || (relation.greater() && high > number)
                || (relation.equal() && low <= number && number <= high);
    }

    static int negated(int classes) {
        return (classes & NAN) | (Integer.reverse(classes & ~NAN) >>> 20);
    }

    static int eitherSign(int classes) {
        return classes | negated(classes);
    }

    /** The classes of an instruction's result that is not poison, given those of each float operand. */
    static int of(Instruction instruction, java.util.function.IntUnaryOperator operand) {
        int classes = switch (instruction.op()) {
            case FNEG -> negated(operand.applyAsInt(0));
            case FABS -> eitherSign(operand.applyAsInt(0)) & ~NEGATIVE;
            case COPYSIGN -> eitherSign(operand.applyAsInt(0));
            case SELECT -> operand.applyAsInt(1) | operand.applyAsInt(2);
            case SQRT -> NAN | POSITIVE | ZERO;
            case FPEXT -> {
                int from = operand.applyAsInt(0);
                int sides = ((from & SUBNORMAL & POSITIVE) == 0 ? 0 : POSITIVE)
                        | ((from & SUBNORMAL & NEGATIVE) == 0 ? 0 : NEGATIVE);
                yield from | (sides & NORMAL) | ((from & NAN) == 0 ? 0 : NAN);
            }
            case UITOFP, SITOFP -> {
                boolean fits = instruction.operand(0).type().scalar().bits()
                        <= ((Type.Fp) instruction.type().scalar()).bias();
                yield ((ZERO & POSITIVE) | NORMAL | (fits ? 0 : INFINITE))
                        & (instruction.op() == Op.UITOFP ? POSITIVE : ALL);
            }
            default -> ALL;
        };
        classes |= instruction.has(Flag.NSZ) && (classes & ZERO) != 0 ? ZERO : 0;
        classes = FloatChoices.isApproximate(instruction) ? ALL : classes;
        return classes & ~(instruction.has(Flag.NNAN) ? NAN : 0) & ~(instruction.has(Flag.NINF) ? INFINITE : 0);
    }
}
