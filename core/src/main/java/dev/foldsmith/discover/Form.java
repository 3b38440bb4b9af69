package dev.foldsmith.discover;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Digest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The source with other flags or commuted operands may measure differently, but it is no new target. */
final class Form {
    private Form() {}

    /** A digest that is equal for programs that differ only in those ways. */
    static String of(Value program) {
        Map<Value, String> forms = new HashMap<>();
        for (Value value : Graph.values(List.of(program))) {
            List<String> operands = value.operands().stream().map(forms::get).toList();
            forms.put(value, value instanceof Instruction each ? of(each, operands) : value.toString());
        }
        return requireNonNull(forms.get(program));
    }

    private static String of(Instruction instruction, List<String> operands) {
        boolean descending = operands.size() == 2 && operands.getFirst().compareTo(operands.getLast()) > 0;
        if (descending && instruction.detail() instanceof Relation relation) {
            return of(instruction.withDetail(relation.swapped()), operands.reversed());
        }
        List<String> ordered = descending && instruction.op().isCommutative() ? operands.reversed() : operands;
        return Digest.of(instruction + " " + instruction.detail() + ordered);
    }
}
