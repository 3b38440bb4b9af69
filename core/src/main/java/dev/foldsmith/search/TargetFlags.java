package dev.foldsmith.search;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Set;

/** Takes a target's flags off, and puts back those that hold. */
final class TargetFlags {
    private TargetFlags() {}

    static Rule without(Rule rule) {
        return withTarget(
                rule,
                Substitution.each((_, value) -> value instanceof Instruction each && !each.isConstant()
                                ? each.withFlags(Set.of())
                                : value)
                        .apply(rule.target()));
    }

    private static Rule withTarget(Rule rule, Function target) {
        return new Rule(
                rule.pair().withTarget(target),
                rule.conditions(),
                rule.widthConditions(),
                rule.instanceWidths(),
                rule.binding(),
                Evidence.NONE);
    }

    /** The model is the target with its flags. It has the same instructions, constant arithmetic aside. */
    static Rule restore(Rule bare, Function model, Search search) {
        List<Instruction> flagged = running(model);
        Rule rule = bare;
        for (int i = 0;
                i < flagged.size() && flagged.size() == running(rule.target()).size();
                i++) {
            for (Flag flag : flagged.get(i).flags()) {
                Instruction plain = running(rule.target()).get(i);
                Rule next = withTarget(
                        rule,
                        Substitution.each((original, rebuilt) ->
                                        original == plain ? ((Instruction) rebuilt).withFlag(flag, true) : rebuilt)
                                .apply(rule.target()));
                rule = !plain.has(flag) && search.provesInPlaceOf(next, rule) ? next : rule;
            }
        }
        return rule;
    }

    private static List<Instruction> running(Function function) {
        return function.instructions().stream()
                .filter(instruction -> !instruction.isConstant())
                .toList();
    }
}
