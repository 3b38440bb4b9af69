package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a match makes of a rule's expressions at concrete widths.
 *
 * @param folded the results so far, each by its expression and that expression's constants
 */
record Binding(
        HostValues values,
        Map<Variable, Value> constants,
        Map<Variable, Value> inputs,
        Map<List<@Nullable Value>, Optional<Value>> folded) {
    /** The expression over host values, with its constant arithmetic folded. Null where that is poison, or a variable is unbound. */
    @Nullable
    Value apply(Value value) {
        if (value instanceof Variable variable) {
            return (variable.constant() ? constants : inputs).get(variable);
        } else if (value instanceof Instruction && value.isConstant()) {
            List<@Nullable Value> key = new ArrayList<>(List.of(value));
            addConstants(value, key);
            return folded.computeIfAbsent(
                            key,
                            _ -> Optional.ofNullable(
                                    values.fold(Substitution.of(constants).apply(value))))
                    .orElse(null);
        }
        List<Value> operands = new ArrayList<>();
        for (Value operand : value.operands()) {
            Value bound = apply(operand);
            if (bound == null) {
                return null;
            }
            operands.add(bound);
        }
        return switch (value) {
            case Instruction instruction -> instruction.withOperands(operands);
            case Value.Aggregate aggregate -> new Value.Aggregate(aggregate.type(), operands);
            default -> value;
        };
    }

    private void addConstants(Value value, List<@Nullable Value> key) {
        if (value instanceof Variable symbol) {
            key.add(constants.get(symbol));
        }
        value.operands().forEach(operand -> addConstants(operand, key));
    }
}
