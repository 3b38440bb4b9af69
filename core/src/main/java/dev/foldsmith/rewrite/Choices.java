package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Value;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/**
 * Float arithmetic may choose a NaN's payload, a zero's sign or an approximation. A proof lets the source choose
 * whatever suits the target, so where a choice shows in the result, nothing outside the match may see it too.
 */
final class Choices {
    private static final Set<Op> BLIND = EnumSet.of(Op.FCMP, Op.FPTOSI, Op.FPTOUI, Op.FPTOSI_SAT, Op.FPTOUI_SAT);
    private static final Set<Op> EITHER_ZERO = EnumSet.of(Op.MINNUM, Op.MAXNUM, Op.REDUCE_FMIN, Op.REDUCE_FMAX);

    private final Set<Value> showsPayload = new HashSet<>();
    private final Set<Value> showsZeroSign = new HashSet<>();

    Choices(Function source) {
        for (Instruction user : source.instructions().reversed()) {
            if (!BLIND.contains(user.op())) {
                showsZeroSign.addAll(user.operands());
                if (!user.type().scalar().isFloat() || user.op() == Op.COPYSIGN || showsPayload.contains(user)) {
                    showsPayload.addAll(user.operands());
                }
            }
        }
    }

    /** Whether the host instruction that one of the source's matched makes a choice that may show. */
    boolean matter(Instruction pattern, Instruction host) {
        Op op = host.op();
        return op.isPure()
                && host.type().scalar().isFloat()
                && (op == Op.FMULADD
                        || !Collections.disjoint(host.flags(), Flag.APPROXIMATE)
                        || (showsZeroSign.contains(pattern) && (host.has(Flag.NSZ) || EITHER_ZERO.contains(op)))
                        || (showsPayload.contains(pattern) && Forms.isUnique(host)));
    }
}
