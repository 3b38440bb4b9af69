package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.Analysis;
import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a target takes over from its match. A match may have more flags than the rule's instruction: {@code apply} sees
 * them, and then writes the instruction afresh. Code that is printed ahead of the match keeps the {@link #twins}.
 *
 * @param reusable the source's instructions whose matches may stand for identical ones of the target
 * @param freezes whether the proof leaves out undef, so that exposed inputs are frozen
 */
public record Reuse(Rule rule, Set<Instruction> reusable, boolean freezes) {
    /** The inputs that the target reads through a freeze, unless they are known not to be undef. */
    public List<Variable> frozen() {
        return freezes ? Graph.variables(Freezes.exposed(rule.pair())) : List.of();
    }

    /** For each instruction of an expression's target that needn't be created, the source's that stands for it. */
    public Map<Instruction, Instruction> twins() {
        Map<Instruction, Instruction> twins = new LinkedHashMap<>();
        List<Instruction> matched = Graph.instructions(root());
        List<Variable> frozen = frozen();
        for (Instruction wanted : Graph.instructions(rule.target().result().orElseThrow())) {
            boolean possible = !wanted.isConstant()
                    && Collections.disjoint(Graph.inputs(wanted), frozen)
                    && wanted.operands().stream()
                            .allMatch(each ->
                                    !(each instanceof Instruction) || each.isConstant() || twins.containsKey(each));
            matched.stream()
                    .filter(node -> possible && node != root() && reusable.contains(node) && isTwin(node, wanted))
                    .filter(node -> isHarmless(node) || canBeStripped(node))
                    .findFirst()
                    .ifPresent(node -> twins.put(wanted, node));
        }
        return twins;
    }

    private Value root() {
        return rule.source().result().orElseThrow();
    }

    /** Nothing writes between an expression's loads and its root. */
    private static boolean isTwin(Value one, Value other) {
        return Forms.isSameTree(one, other, op -> op.isPure() || op == Op.LOAD);
    }

    /** A fact about a value may rest on the flags that would go, and an argument is no flag. */
    private boolean canBeStripped(Instruction node) {
        return !readsFacts() && (!node.allowedFlags().contains(Flag.EDGE) || node.has(Flag.EDGE));
    }

    /** Whether an analysis is asked what an input may be. */
    public boolean readsFacts() {
        return !rule.conditions().stream().allMatch(Value::isConstant)
                || rule.source().parameters().stream()
                        .anyMatch(each -> !each.attributes().withNoundef(false).equals(Attributes.NONE));
    }

    /**
     * Whether the target may use a match as it is. Its further flags can only make it poison; the root is then poison in
     * the same lanes, and nothing that the target adds can trap on it.
     */
    public boolean isHarmless(Instruction node) {
        List<Instruction> source = Graph.instructions(root());
        return (!node.type().scalar().isFloat() || node.op() == Op.LOAD)
                && rule.pair().domain() != Pair.Domain.VECTOR
                && poisons(node, root())
                && !rule.target()
                        .withoutAssumes()
                        .has(each -> traps(each) && source.stream().noneMatch(matched -> isTwin(matched, each)));
    }

    static boolean traps(Instruction instruction) {
        return instruction.op() != Op.RET && !instruction.isConstant() && Analysis.mayTrap(instruction);
    }

    /** Whether the user is poison, or undefined, wherever the value is. */
    static boolean poisons(Value value, Value user) {
        return value.equals(user)
                || (user instanceof Instruction step
                        && step.op() != Op.FREEZE
                        && step.op() != Op.INSERTVALUE
                        && step.op() != Op.EXPECT
                        && step.operands().stream()
                                .limit(step.op() == Op.SELECT ? 1 : Long.MAX_VALUE)
                                .anyMatch(operand -> poisons(value, operand)));
    }
}
