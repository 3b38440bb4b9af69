package dev.foldsmith.export;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How closely two functions agree, from coarse to fine. Names, attributes, assumes and commuted operands never count. */
enum Likeness {
    /** They have the same operations on the same types. */
    OPERATIONS,
    /** These also have the same operands and predicates. */
    GRAPH,
    /** They also have the same flags. */
    FLAGS;

    boolean holds(Function one, Function other) {
        Map<Object, Integer> numbers = new HashMap<>();
        return numbered(one, numbers).equals(numbered(other, numbers));
    }

    /** A number for each instruction, sorted. Instructions that are alike get the same one, in any function. */
    private List<Integer> numbered(Function function, Map<Object, Integer> numbers) {
        Map<Value, Integer> known = new HashMap<>();
        for (Instruction instruction : function.withoutAssumes().instructions()) {
            known.put(
                    instruction,
                    Forms.of(instruction).stream()
                            .mapToInt(form -> numbers.computeIfAbsent(key(form, function, known), _ -> numbers.size()))
                            .min()
                            .orElseThrow());
        }
        return known.values().stream().sorted().toList();
    }

    private List<Object> key(Instruction form, Function function, Map<Value, Integer> known) {
        if (this == OPERATIONS) {
            return List.of(form.op(), form.type());
        }
        List<Object> operands = form.operands().stream()
                .<Object>map(operand -> operand instanceof Variable input
                        ? "parameter " + function.variables().indexOf(input)
                        : known.containsKey(operand) ? known.get(operand) : operand)
                .toList();
        boolean labelled = form.op() != Op.CALL && !form.names().isEmpty();
        boolean aligned = form.op() == Op.LOAD || form.op() == Op.STORE;
        Detail detail = labelled || (aligned && this == GRAPH) ? Detail.NONE : form.detail();
        Set<Flag> flags = this == FLAGS ? form.flags() : Set.of();
        return List.of(form.op(), form.type(), operands, detail, flags);
    }
}
