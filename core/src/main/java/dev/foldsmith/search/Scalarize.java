package dev.foldsmith.search;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.List;
import java.util.stream.IntStream;

/** Takes a pair of lane-wise vector functions apart into scalar ones. */
final class Scalarize {
    private Scalarize() {}

    /** One pair where all constants are splats, else one for each lane. None where lanes meet. */
    static List<Pair> lanes(Pair pair) {
        if (!pair.instructions().stream().allMatch(each -> each.op().isLaneWise() || each.op() == Op.RET)) {
            return List.of();
        }
        int count = Graph.all(Value.Aggregate.class, pair.instructions()).stream()
                .mapToInt(
                        constant -> constant.isSplat() ? 1 : constant.elements().size())
                .max()
                .orElse(1);
        return IntStream.range(0, count)
                .mapToObj(lane -> pair.map(function -> inLane(function, lane)))
                .toList();
    }

    private static Function inLane(Function function, int lane) {
        Function scalar = Substitution.each((_, value) -> switch (value) {
                    case Value.Aggregate constant ->
                        constant.elements().get(lane % constant.elements().size());
                    case Variable variable -> variable.withType(variable.type().scalar());
                    case Instruction instruction ->
                        instruction.with(instruction.type().scalar(), instruction.operands());
                    case Value.Poison poison -> new Value.Poison(poison.type().scalar());
                    default -> value;
                })
                .apply(function);
        return new Function(
                scalar.parameters(), scalar.returnType().scalar(), scalar.returnAttributes(), scalar.blocks());
    }
}
