package dev.foldsmith.verify;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.solve.Effort;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Proves a claim for every mask that an open one admits, by proving it for a few. That is sound where a lane of the mask
 * reaches only the same lane of the result: whether that lane is right then depends on its own pick alone. The source's
 * choices, such as a freeze or a NaN's payload, must keep to one lane too, as each proof may make them differently.
 */
public final class MaskProof {
    private static final Set<Op> MOVES =
            EnumSet.of(Op.SHUFFLEVECTOR, Op.INSERTELEMENT, Op.EXTRACTELEMENT, Op.BITCAST, Op.LOAD, Op.FNEG, Op.FABS);

    private MaskProof() {}

    static Verdict verify(Claim claim, Effort effort, Verifier plain, String prover) {
        if (!suits(claim.pair())
                || !Graph.instructions(claim.conditions()).stream().allMatch(MaskProof::isClosed)) {
            return new Verdict.Unsupported("an open mask whose lanes are not independent", prover);
        }
        for (List<Integer> mask : OpenMask.in(claim.pair()).getFirst().spanning()) {
            Verdict verdict = plain.verify(claim.substitute(OpenMask.closing(_ -> mask)), effort, false);
            if (!verdict.holds()) {
                return verdict;
            }
        }
        return new Verdict.Proved(Freezes.exposed(claim.pair()).isEmpty(), prover);
    }

    /** Whether the pair has one open mask, and this way of proving is sound for it. */
    public static boolean suits(Pair pair) {
        Set<Value> mixedInSource = mixed(pair.source());
        Set<Value> mixedInTarget = mixed(pair.target());
        return OpenMask.in(pair).size() == 1
                && pair.source().blocks().size() == 1
                && pair.target().blocks().size() == 1
                && !pair.has(Op.ALLOCA)
                && Graph.all(Value.Undef.class, pair.source().instructions()).isEmpty()
                && mixedInSource.stream().allMatch(value -> isClosed(value) && !chooses(value))
                && mixedInTarget.stream().allMatch(MaskProof::isClosed);
    }

    private static boolean isClosed(Value value) {
        return !(value instanceof Instruction instruction && instruction.detail() instanceof OpenMask);
    }

    /** The values of which a lane may affect more than the same lane of the result. */
    private static Set<Value> mixed(Function function) {
        Set<Value> mixed = new HashSet<>();
        for (Instruction user : function.instructions().reversed()) {
            boolean keepsLanes = user.op() == Op.RET
                    ? !function.returnAttributes().noundef()
                    : user.op().isLaneWise()
                            && !user.op().isDivision()
                            && !user.op().isFixedPoint()
                            && user.attributes().stream().noneMatch(Attributes::noundef);
            if (user.op() != Op.RET
                    && !(user.type() instanceof Type.Vector && !user.op().hasEffect())) {
                mixed.add(user);
            }
            if (!keepsLanes || mixed.contains(user)) {
                mixed.addAll(user.operands());
            }
        }
        return mixed;
    }

    /** Whether an instruction may give different results for the same operands. */
    static boolean chooses(Value value) {
        if (!(value instanceof Instruction instruction) || instruction.op() == Op.ASSUME) {
            return false;
        }
        Op op = instruction.op();
        return instruction.type().leaves().stream().anyMatch(Type::isFloat)
                ? !MOVES.contains(op) || !instruction.flags().isEmpty()
                : op.isFixedPoint() || !(op.isPure() || op == Op.LOAD);
    }
}
