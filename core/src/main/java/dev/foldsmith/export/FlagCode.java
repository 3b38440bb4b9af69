package dev.foldsmith.export;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import java.util.List;

/** Tests and sets one flag of an instruction. */
final class FlagCode {
    private FlagCode() {}

    static Expression has(Names names, Instruction node, Flag flag) {
        if (names.isRootOfOperands(node)) {
            return Expression.of(
                    flag == Flag.SAMESIGN ? "Pred.hasSameSign()" : flag == Flag.EXACT ? "IsExact" : "Is" + flag.name());
        }
        if (names.isAddLike(node)) {
            return Expression.of("match(" + names.of(node) + ", m_" + flag.name() + "AddLike(m_Value(), m_Value()))");
        }
        return Expression.of(names.as(owner(node, flag), node) + getter(flag));
    }

    static String owner(Instruction node, Flag flag) {
        return node.op() == Op.GETELEMENTPTR
                ? "GetElementPtrInst"
                : flag == Flag.DISJOINT ? "PossiblyDisjointInst" : flag == Flag.SAMESIGN ? "ICmpInst" : "Instruction";
    }

    static String getter(Flag flag) {
        return (flag == Flag.EXACT || flag == Flag.DISJOINT || flag == Flag.INBOUNDS ? "is" : "has") + property(flag)
                + "()";
    }

    static String setter(Flag flag) {
        return switch (flag) {
                    case EXACT, DISJOINT -> "setIs";
                    case NNEG, SAMESIGN -> "set";
                    default -> "setHas";
                }
                + property(flag) + "(true)";
    }

    static String property(Flag flag) {
        return switch (flag) {
            case NUW -> "NoUnsignedWrap";
            case NSW -> "NoSignedWrap";
            case EXACT -> "Exact";
            case DISJOINT -> "Disjoint";
            case NNEG -> "NonNeg";
            case SAMESIGN -> "SameSign";
            case REASSOC -> "AllowReassoc";
            case NNAN -> "NoNaNs";
            case NINF -> "NoInfs";
            case NSZ -> "NoSignedZeros";
            case ARCP -> "AllowReciprocal";
            case CONTRACT -> "AllowContract";
            case AFN -> "ApproxFunc";
            case INBOUNDS -> "InBounds";
            case NUSW -> "NoUnsignedSignedWrap";
            case EDGE -> throw new IllegalArgumentException("it is an argument");
        };
    }

    /** One of {@code GEPNoWrapFlags}. */
    static String ofAddress(Flag flag) {
        String property = property(flag);
        return "GEPNoWrapFlags::" + Character.toLowerCase(property.charAt(0)) + property.substring(1) + "()";
    }

    /** The flags that are not arguments. */
    static List<Flag> of(Instruction instruction) {
        return instruction.flags().stream().filter(flag -> flag != Flag.EDGE).toList();
    }
}
