package dev.foldsmith.search;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Replaces instructions by inputs. */
final class Cuts {
    private Cuts() {}

    /** The pair with one new input in the place of each of the instructions. */
    static Pair asInput(Pair pair, Variable input, List<Instruction> instructions) {
        Map<Value, Value> replaced = new HashMap<>();
        instructions.forEach(instruction -> replaced.put(instruction, input));
        Substitution substitution = Substitution.of(replaced);
        List<Parameter> added = List.of(Parameter.of(input));
        return pair.map(function -> substitution.apply(function.adding(added)).withoutDeadCode());
    }
}
