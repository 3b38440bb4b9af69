package dev.foldsmith.cost;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.loop.LoopPair;
import java.util.List;
import java.util.stream.Collectors;

/** How often a function's loops go round: the mean over a few stated inputs, rounded up. */
final class Iterations {
    /** Each input gives every parameter the same number, cut to its width. */
    private static final List<Integer> INPUTS = List.of(1, 10, 100, 1000);

    private Iterations() {}

    /** One for a function without loops, and for one that cannot be run. */
    static int of(Function function) {
        try {
            return !function.hasLoop()
                    ? 1
                    : (int) Math.max(
                            1,
                            Math.ceil(LoopPair.alone(function, Layout.DEFAULT).examplesOn(INPUTS).stream()
                                    .mapToInt(LoopPair.Example::iterations)
                                    .average()
                                    .orElse(1)));
        } catch (Refusal _) {
            return 1;
        }
    }

    /** The function's size, with what it carries from one iteration to the next counted for each. */
    static int instructionsRun(Function function) {
        List<Instruction> carries = function.instructions(each -> each.op() == Op.CARRY);
        return function.size()
                + (of(function) - 1) * (Graph.instructions(carries).size() - carries.size());
    }

    /** What a price should add to its model's name. */
    static String remark(Function source) {
        return !source.hasLoop()
                ? ""
                : "; iterations: %d, the mean with every argument at %s"
                        .formatted(
                                of(source), INPUTS.stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }
}
