package dev.foldsmith.search;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Takes a target's flags off, and puts back those that hold. */
final class TargetFlags {
    private TargetFlags() {}

    static Rule without(Rule rule, Predicate<Instruction> stripped) {
        Substitution bare = Substitution.ofInstructions(
                each -> each.isConstant() || !stripped.test(each) ? each : each.withFlags(Set.of()));
        return rule.withPair(rule.pair().withTarget(bare.apply(rule.target())));
    }

    static Function setting(Function function, Instruction instruction, Flag flag, boolean set) {
        return Substitution.each((original, rebuilt) ->
                        original == instruction ? ((Instruction) rebuilt).withFlag(flag, set) : rebuilt)
                .apply(function);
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
                Rule next = rule.withPair(rule.pair().withTarget(setting(rule.target(), plain, flag, true)));
                rule = !plain.has(flag) && search.provesInPlaceOf(next, rule) ? next : rule;
            }
        }
        return rule;
    }

    static List<Instruction> running(Function function) {
        return function.instructions(instruction -> !instruction.isConstant());
    }
}
