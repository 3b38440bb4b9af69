package dev.foldsmith.rule;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import java.util.Map;

/** The symbols and names of the infix notation, for its printer and its reader. */
final class Notation {

    static final Map<Op, String> SYMBOLS = Map.ofEntries(
            Map.entry(Op.ADD, "+"),
            Map.entry(Op.SUB, "-"),
            Map.entry(Op.MUL, "*"),
            Map.entry(Op.UDIV, "/u"),
            Map.entry(Op.SDIV, "/s"),
            Map.entry(Op.UREM, "%u"),
            Map.entry(Op.SREM, "%s"),
            Map.entry(Op.SHL, "<<"),
            Map.entry(Op.LSHR, ">>u"),
            Map.entry(Op.ASHR, ">>s"),
            Map.entry(Op.AND, "&"),
            Map.entry(Op.OR, "|"),
            Map.entry(Op.XOR, "^"),
            Map.entry(Op.FADD, "+"),
            Map.entry(Op.FSUB, "-"),
            Map.entry(Op.FMUL, "*"),
            Map.entry(Op.FDIV, "/"),
            Map.entry(Op.FREM, "%"));
    static final Map<Integer, String> CLASS_TESTS = Map.ofEntries(
            Map.entry(504, "isFinite"),
            Map.entry(264, "isNormal"),
            Map.entry(96, "isZero"),
            Map.entry(3, "isNaN"),
            Map.entry(516, "isInf"),
            Map.entry(408, "isFiniteNonZero"),
            Map.entry(144, "isSubnormal"),
            Map.entry(960, "isPositive"),
            Map.entry(64, "isPositiveZero"),
            Map.entry(32, "isNegativeZero"));

    private Notation() {}

    static String symbol(Relation relation) {
        if (relation.isFloat()) {
            return relation.keyword();
        } else if (relation.less() == relation.greater()) {
            return relation.equal() ? "==" : "!=";
        }
        return (relation.less() ? "<" : ">") + (relation.equal() ? "=" : "") + (relation.isSigned() ? "s" : "u");
    }

    static String keyword(Flag flag) {
        return flag == Flag.EDGE ? "poison" : flag.keyword();
    }

    /** The name of the second result of an overflow intrinsic. */
    static String overflowTest(Op op) {
        return op.keyword().replace(".with.", ".");
    }
}
