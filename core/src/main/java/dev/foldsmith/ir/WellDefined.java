package dev.foldsmith.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The values of a target that cannot be undef, because the source computes them alike and has undefined behaviour where
 * they are: an address that it loads from, a condition that it branches on. Each has one value, whatever its inputs are.
 */
final class WellDefined {
    private final Numbering numbering = new Numbering();
    private final Substitution alike =
            Substitution.each((original, rebuilt) -> rebuilt instanceof Instruction instruction && isPlain(instruction)
                    ? numbering.number(instruction, "")
                    : original);

    /** By the block from which on the source demands them. */
    private final List<Set<Value>> demanded = new ArrayList<>();

    WellDefined(Pair pair) {
        List<Block> blocks = pair.source().blocks();
        boolean inStep = !pair.source().has(Op.CALL)
                && blocks.size() == pair.target().blocks().size()
                && IntStream.range(0, blocks.size())
                        .allMatch(i -> branchAlike(
                                blocks.get(i), pair.target().blocks().get(i)));
        for (Block block : inStep ? blocks : blocks.subList(0, 1)) {
            demanded.add(Freezes.strictOperands(pair.source(), block).stream()
                    .filter(WellDefined::isOfInputs)
                    .map(alike::apply)
                    .collect(Collectors.toSet()));
        }
    }

    /** Whether a value is well defined when the target's block with this index runs. */
    boolean holds(Value value, int block) {
        return isAmong(value, demanded.getFirst()) || (block < demanded.size() && isAmong(value, demanded.get(block)));
    }

    private boolean isAmong(Value value, Set<Value> values) {
        return !values.isEmpty() && values.contains(alike.apply(value));
    }

    private boolean branchAlike(Block source, Block target) {
        Instruction ours = source.terminator();
        Instruction theirs = target.terminator();
        return source.label().equals(target.label())
                && ours.isLike(theirs)
                && (ours.op() == Op.RET
                        || (ours.operands().stream().allMatch(WellDefined::isOfInputs)
                                && alike.apply(ours.operands()).equals(alike.apply(theirs.operands()))));
    }

    private static boolean isOfInputs(Value value) {
        return Graph.instructions(value).stream().allMatch(WellDefined::isPlain);
    }

    /** Memory may differ between the two functions, and an operation on floats may choose its result. */
    private static boolean isPlain(Instruction instruction) {
        Op op = instruction.op();
        return op.isPure()
                && !op.takesFloats()
                && !op.isFixedPoint()
                && !instruction.type().scalar().isFloat();
    }
}
