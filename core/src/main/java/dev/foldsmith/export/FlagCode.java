package dev.foldsmith.export;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import java.util.List;

/** Tests and sets one flag of an instruction. */
final class FlagCode {
    private FlagCode() {}

    static String owner(Flag flag) {
        return flag == Flag.DISJOINT ? "PossiblyDisjointInst" : flag == Flag.SAMESIGN ? "ICmpInst" : "Instruction";
    }

    static String getter(Flag flag) {
        return (flag == Flag.EXACT || flag == Flag.DISJOINT ? "is" : "has") + property(flag) + "()";
    }

    static String setter(Flag flag) {
        return switch (flag) {
                    case EXACT, DISJOINT -> "setIs";
                    case NNEG, SAMESIGN -> "set";
                    default -> "setHas";
                }
                + property(flag) + "(true)";
    }

    private static String property(Flag flag) {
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
            case INBOUNDS, NUSW, EDGE -> throw Fold.lacking("the flag " + flag.keyword());
        };
    }

    /** The flags that are not arguments. */
    static List<Flag> of(Instruction instruction) {
        return instruction.flags().stream().filter(flag -> flag != Flag.EDGE).toList();
    }
}
