package dev.foldsmith.family;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Learner;
import dev.foldsmith.learn.Sketch;
import dev.foldsmith.learn.Table;
import dev.foldsmith.proof.Reduction;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.verify.Prover;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Learns a relative's constants and precondition afresh, where the shape of its target is known. */
final class Relearning {
    /** The least share of the valid constants, less the price of the rule's length, that makes a relative worth having. */
    private static final double WORTH_HAVING = 0.2;

    private Relearning() {}

    /** The learner's proofs about floats and products take many times what a family may cost. */
    static boolean suits(Rule rule) {
        return rule.scalesIntegersOnly() && !rule.constants().isEmpty() && !Reduction.isNonlinear(rule);
    }

    /** The guess holds with its instance's constants, and has no conditions on them. */
    static Optional<Rule> of(Rule guess, Prover prover) {
        Map<String, Literal> binding = new HashMap<>(guess.binding());
        Map<Value, Literal> values = new HashMap<>();
        guess.constants().forEach(constant -> values.put(constant, binding.get(constant.name())));
        Substitution concrete = new Substitution(
                values,
                guess.instanceWidths()::resolve,
                Folder.folding(guess.pair().layout()));
        Map<Value, Variable> holes = new LinkedHashMap<>();
        for (Instruction node : guess.target().instructions(each -> !each.isConstant() || each.op() == Op.RET)) {
            for (Value operand : node.operands()) {
                if (isOpen(operand)
                        && !holes.containsKey(operand)
                        && concrete.apply(operand) instanceof Literal value) {
                    Variable hole = Variable.symbol("H" + holes.size(), operand.type());
                    holes.put(operand, hole);
                    binding.put(hole.name(), value);
                }
            }
        }
        List<Parameter> more = holes.values().stream().map(Parameter::of).toList();
        Function source = guess.source().adding(more);
        Function target = Substitution.of(holes)
                .apply(guess.target())
                .withoutDeadCode()
                .withParameters(guess.target().parameters())
                .adding(more);
        Rule open = guess.withPair(new Pair(source, target, guess.pair().layout()))
                .withInstance(guess.instanceWidths(), binding);
        Sketch sketch = new Sketch(open, guess.constants(), List.copyOf(holes.values()));
        return Table.widths(sketch).isEmpty()
                ? Optional.empty()
                : new Learner(new Table(sketch, _ -> List.of()), Map.of(), prover)
                        .learn(WORTH_HAVING)
                        .map(learned -> learned.rule().changed(learned.rule().claim()));
    }

    /** A 0, 1 or -1 is part of the target's shape. */
    private static boolean isOpen(Value operand) {
        return operand.isConstant() && !(operand instanceof Literal literal && Screen.isTrivial(literal));
    }
}
