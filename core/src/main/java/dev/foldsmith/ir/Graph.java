package dev.foldsmith.ir;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Walks over the values that some roots depend on. */
public final class Graph {
    private Graph() {}

    /** Every value once, each after its operands. */
    public static List<Value> values(Collection<? extends Value> roots) {
        Set<Value> seen = new LinkedHashSet<>();
        roots.forEach(root -> visit(root, seen));
        return List.copyOf(seen);
    }

    private static void visit(Value value, Set<Value> seen) {
        if (!seen.contains(value)) {
            for (Value operand : value.operands()) {
                visit(operand, seen);
            }
            seen.add(value);
        }
    }

    public static <T extends Value> List<T> all(Class<T> kind, Collection<? extends Value> roots) {
        List<T> found = new ArrayList<>();
        for (Value value : values(roots)) {
            if (kind.isInstance(value)) {
                found.add(kind.cast(value));
            }
        }
        return found;
    }

    public static List<Instruction> instructions(Collection<? extends Value> roots) {
        return all(Instruction.class, roots);
    }

    public static List<Instruction> instructions(Value root) {
        return instructions(List.of(root));
    }

    public static List<Variable> variables(Value root) {
        return variables(List.of(root));
    }

    public static List<Variable> variables(Collection<? extends Value> roots) {
        return all(Variable.class, roots);
    }

    /** The variables that a value reads and that are not symbolic constants. */
    public static List<Variable> inputs(Value root) {
        return variables(root).stream().filter(variable -> !variable.constant()).toList();
    }
}
