package dev.foldsmith.host;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.Printer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Cuts the small integer expression graphs out of a module, each as a function of its own. */
public final class ExpressionGraphs {
    private static final int MAX_INSTRUCTIONS = 6;
    private static final Comparator<Cut> BY_LINE = Comparator.comparingInt(Cut::line);

    private ExpressionGraphs() {}

    /** A graph, how often it occurs, and where it does first. */
    public record Cut(Function graph, int occurrences, String function, int line) {}

    /** The distinct graphs of at least two instructions, the most frequent first. */
    public static List<Cut> of(String module) {
        Map<String, Cut> cuts = new ConcurrentHashMap<>();
        new HostModule(module).forEach(function -> {
            for (Statement root : function.backwards()) {
                Set<Statement> members = members(function, root);
                if (members.size() > 1 && root.isLive()) {
                    Function graph = graph(function, root, members);
                    cuts.merge(
                            new Printer(Layout.DEFAULT).add("src", graph).toString(),
                            new Cut(graph, 1, function.name, root.line),
                            ExpressionGraphs::merge);
                }
            }
        });
        return cuts.values().stream()
                .sorted(Comparator.comparingInt(Cut::occurrences).reversed().thenComparing(BY_LINE))
                .toList();
    }

    private static Cut merge(Cut one, Cut other) {
        Cut first = Collections.min(List.of(one, other), BY_LINE);
        return new Cut(first.graph(), one.occurrences() + other.occurrences(), first.function(), first.line());
    }

    /** The root, and what only it needs, nearest first. A value with other users would stay, so it is an input. */
    private static Set<Statement> members(HostFunction function, Statement root) {
        Set<Statement> members = new LinkedHashSet<>();
        List<Statement> open = new ArrayList<>(List.of(root));
        while (!open.isEmpty() && members.size() < MAX_INSTRUCTIONS) {
            Statement next = open.removeFirst();
            Instruction instruction = next.instruction();
            if (instruction != null
                    && isArithmetic(instruction)
                    && (next == root || members.containsAll(function.users(next)))
                    && members.add(next)) {
                instruction.operands().stream()
                        .map(function::statement)
                        .filter(Objects::nonNull)
                        .forEach(open::add);
            }
        }
        return members;
    }

    private static boolean isArithmetic(Instruction instruction) {
        return instruction.op().isPure()
                && isWord(instruction)
                && instruction.operands().stream()
                        .allMatch(operand ->
                                isWord(operand) && (operand instanceof Variable || operand instanceof Literal));
    }

    private static boolean isWord(Value value) {
        return value.type() instanceof Type.Int(int width) && width <= Long.SIZE;
    }

    private static Function graph(HostFunction function, Statement root, Set<Statement> members) {
        Value result = rebuild(function, root, members, new HashMap<>());
        List<Parameter> parameters =
                Graph.inputs(result).stream().map(Parameter::of).toList();
        return Function.returning(parameters, List.of(), result);
    }

    /** Inputs are named in the order of their first use, so that equal graphs print alike. */
    private static Value rebuild(
            HostFunction function, Statement statement, Set<Statement> members, Map<Value, Value> values) {
        Instruction instruction = Objects.requireNonNull(statement.instruction());
        List<Value> operands = new ArrayList<>();
        for (Value operand : instruction.operands()) {
            Statement definition = function.statement(operand);
            if (operand instanceof Variable && !values.containsKey(operand)) {
                long inputs = values.values().stream()
                        .filter(Variable.class::isInstance)
                        .count();
                values.put(
                        operand,
                        definition != null && members.contains(definition)
                                ? rebuild(function, definition, members, values)
                                : Variable.value("x" + inputs, operand.type()));
            }
            operands.add(values.getOrDefault(operand, operand));
        }
        return instruction.withOperands(operands).withAttributes(List.of());
    }
}
