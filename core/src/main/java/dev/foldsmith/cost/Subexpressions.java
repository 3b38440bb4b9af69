package dev.foldsmith.cost;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a target's result among what its source already computes. */
final class Subexpressions {
    private Subexpressions() {}

    /** Whether the value is a constant, an input, or computed in the same way by the function. */
    static boolean isPartOf(Value value, Function function) {
        if (value.isConstant()) {
            return true;
        }
        Map<Value, Value> twins = new HashMap<>();
        for (Instruction wanted : Graph.instructions(value)) {
            List<Value> operands = wanted.operands().stream()
                    .map(operand -> twins.getOrDefault(operand, operand))
                    .toList();
            Optional<Instruction> twin = function.instructions().stream()
                    .filter(other -> other.isLike(wanted) && other.operands().equals(operands))
                    .findFirst();
            if (twin.isEmpty()) {
                return false;
            }
            twins.put(wanted, twin.get());
        }
        return true;
    }
}
