package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a match, or one of its lanes, makes of a rule's expressions.
 *
 * @param bound the host's value for each variable, at the widths
 */
public record Binding(Match match, Widths widths, Map<Variable, Value> bound, List<Match.Equality> equalities) {
    /** A value of the rule at the match's widths. */
    public Value at(Value value) {
        return match.plan.at(widths, value);
    }

    Map<Variable, Value> constants() {
        Map<Variable, Value> constants = new HashMap<>(bound);
        constants.keySet().removeIf(variable -> !variable.constant());
        return constants;
    }

    /** The expression over host values, with its constant arithmetic folded. Null where that is poison, or a variable is unbound. */
    @Nullable
    Value apply(Value value) {
        if (value instanceof Variable variable) {
            return bound.get(variable);
        } else if (value instanceof Instruction && value.isConstant()) {
            List<@Nullable Value> key = new ArrayList<>(List.of(value));
            Graph.variables(value).forEach(symbol -> key.add(bound.get(symbol)));
            return match.plan
                    .folded
                    .computeIfAbsent(
                            key,
                            _ -> Optional.ofNullable(
                                    match.values.fold(Substitution.of(bound).apply(value))))
                    .orElse(null);
        }
        List<Value> operands = new ArrayList<>();
        for (Value operand : value.operands()) {
            Value host = apply(operand);
            if (host == null) {
                return null;
            }
            operands.add(host);
        }
        return switch (value) {
            case Instruction instruction -> instruction.withOperands(operands);
            case Value.Aggregate aggregate -> new Value.Aggregate(aggregate.type(), operands);
            default -> value;
        };
    }
}
