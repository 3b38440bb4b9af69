package dev.foldsmith.search;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Substitution;
import java.util.List;
import java.util.function.UnaryOperator;

/** Names blocks by their position, so that the labels of two functions can be compared. */
final class Relabel {
    private Relabel() {}

    static Function inOrder(Function function) {
        List<String> labels = function.blocks().stream().map(Block::label).toList();
        UnaryOperator<String> renamed =
                label -> labels.indexOf(label) == 0 ? Function.ENTRY : "bb" + labels.indexOf(label);
        Function changed = Substitution.each((_, value) -> value instanceof Instruction instruction
                                && instruction.op() != Op.CALL
                                && !instruction.names().isEmpty()
                        ? instruction.withDetail(new Detail.Names(
                                instruction.names().stream().map(renamed).toList()))
                        : value)
                .apply(function);
        return changed.withBlocks(changed.blocks().stream()
                .map(block -> new Block(renamed.apply(block.label()), block.instructions()))
                .toList());
    }
}
