package dev.foldsmith.search;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Map;

/** Moves what a precondition fixes back into the pattern: {@code C1 == W - 1 |= x >> C1} becomes {@code x >> (W - 1)}. */
final class Equalities {
    private Equalities() {}

    static Rule inline(Rule learned) {
        Rule rule = learned.changed(learned.claim().substitute(Substitution.each((_, value) -> simplified(value))));
        List<Variable> matched = Graph.variables(rule.source().instructions());
        for (Value condition : rule.conditions()) {
            for (int side = 0; side < 2; side++) {
                if (condition instanceof Instruction equation
                        && equation.detail() == Relation.EQ
                        && equation.isConstant()
                        && equation.operand(side) instanceof Variable constant
                        && matched.contains(constant)
                        && isFixed(equation.operand(1 - side), matched)) {
                    Claim rest = rule.claim().without(condition);
                    return inline(rule.changed(
                            rest.substitute(Substitution.of(Map.of(constant, equation.operand(1 - side))))));
                }
            }
        }
        return Normalize.rule(rule);
    }

    private static boolean isFixed(Value value, List<Variable> matched) {
        return value instanceof Variable other
                ? matched.contains(other)
                : Graph.variables(value).isEmpty() && Graph.instructions(value).size() <= 1;
    }

    /** Puts the fixed side of a comparison of constants on the right, and writes an element size as a size again. */
    private static Value simplified(Value value) {
        if (!(value instanceof Instruction instruction)) {
            return value;
        } else if (instruction.op() == Op.GETELEMENTPTR && instruction.operand(2) instanceof Literal size) {
            return instruction.withOperands(
                    List.of(instruction.operand(0), instruction.operand(1), Literal.of(Type.I64, size.value())));
        } else if (instruction.detail() instanceof Relation relation
                && instruction.isConstant()
                && Graph.variables(List.of(instruction.operand(0))).isEmpty()) {
            return Instruction.compare(relation.swapped(), instruction.operand(1), instruction.operand(0));
        }
        return value;
    }
}
