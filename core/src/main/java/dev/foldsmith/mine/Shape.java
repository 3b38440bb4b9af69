package dev.foldsmith.mine;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import java.util.List;

/** What graphs have in common that differ only in constants, widths, flags and context. */
final class Shape {
    private Shape() {}

    static String of(Pair pair, Fold.Gain gain) {
        return gain + " " + of(pair.source()) + " => " + of(pair.target());
    }

    static String of(Function graph) {
        List<Value> values = Graph.values(
                graph.hasLoop() ? graph.instructions() : List.of(graph.result().orElseThrow()));
        List<Value> named = values.stream().filter(value -> !value.isConstant()).toList();
        StringBuilder shape = new StringBuilder();
        for (Value value : named) {
            if (value instanceof Instruction instruction) {
                shape.append(instruction.op().keyword());
                if (instruction.detail() instanceof Relation relation) {
                    shape.append('.').append(relation.keyword());
                }
                instruction.operands().forEach(operand -> shape.append(' ').append(named.indexOf(operand)));
            }
            shape.append(';');
        }
        return shape.toString();
    }
}
