package dev.foldsmith.export;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rule.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A rule with a literal for each symbolic constant, folded.
 *
 * @param facts the conditions that read values
 */
record Example(Pair pair, List<Value> facts) {
    static Example ofInstance(Rule rule) {
        Claim claim = rule.atInstance();
        return of(claim, instanceConstants(rule, claim));
    }

    static Map<Variable, Literal> instanceConstants(Rule rule, Claim atInstance) {
        Map<Variable, Literal> constants = new HashMap<>();
        for (Variable variable : atInstance.pair().source().variables()) {
            Literal literal = rule.binding().get(variable.name());
            if (variable.constant() && literal != null) {
                constants.put(variable, Literal.of(variable.type(), literal.value()));
            }
        }
        return constants;
    }

    static Example of(Claim claim, Map<Variable, Literal> constants) {
        Claim bound = Witness.bind(claim.substitute(OpenMask.asInInstance()), constants);
        return new Example(
                bound.pair().map(Function::withoutDeadCode),
                bound.conditions().stream()
                        .filter(condition -> !condition.isConstant())
                        .toList());
    }

    /** The function, with assumes from which a compiler learns the facts. */
    Function withFacts(Function function) {
        return function.prepend(facts.stream().map(Instruction::assume).toList());
    }
}
