package dev.foldsmith.analysis;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.math.BigInteger;
import java.util.stream.Stream;

/** Whether a host value keeps what an attribute promises. */
public record Promises(Analysis analysis) {
    private static final int DEPTH = 5;

    public boolean keeps(Value value, Attributes wanted) {
        Attributes given = analysis.promised(value);
        Type scalar = value.type().scalar();
        boolean ranged = wanted.range() == null
                || wanted.range().equals(given.range())
                || (scalar.isInteger() && isWithin(analysis.bits(value), wanted.range()));
        boolean classed = wanted.excludedClasses() == 0
                || (scalar.isFloat() && (analysis.classes(value) & wanted.excludedClasses()) == 0);
        return ranged
                && classed
                && (!wanted.noundef() || isDefined(value, true, DEPTH))
                && given.implies(new Attributes(
                        false, null, 0, wanted.nonnull(), wanted.align(), wanted.dereferenceable(), wanted.others()));
    }

    private static boolean isWithin(Bits bits, Attributes.Range range) {
        BigInteger all = Bits.mask(bits.width());
        BigInteger size = range.high().subtract(range.low()).and(all);
        return Stream.of(false, true)
                .anyMatch(signed -> bits.min(signed)
                                .subtract(range.low())
                                .and(all)
                                .add(bits.max(signed).subtract(bits.min(signed)))
                                .compareTo(size)
                        < 0);
    }

    /** Whether each read gives the same, which may be poison. */
    public boolean isNeverUndef(Value value) {
        return isDefined(value, false, DEPTH);
    }

    private boolean isDefined(Value value, boolean norPoison, int depth) {
        if (analysis.promised(value).noundef()
                || value instanceof Value.Global
                || analysis.values.constant(value) != null) {
            return true;
        }
        if (depth == 0 || !(analysis.values.definition(value) instanceof Instruction instruction)) {
            return !norPoison && value instanceof Value.Poison;
        }
        Op op = instruction.op();
        return op == Op.FREEZE
                || op == Op.ALLOCA
                || (op.isPure()
                        && instruction.operands().stream().allMatch(operand -> isDefined(operand, norPoison, depth - 1))
                        && (!norPoison || analysis.isTotal(instruction)));
    }
}
