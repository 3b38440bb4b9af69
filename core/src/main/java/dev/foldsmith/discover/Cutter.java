package dev.foldsmith.discover;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.host.HostBlock;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Cuts small expression graphs out of one host function, each as a function of its own. */
public final class Cutter {
    /** The searches seldom improve a larger graph other than in a part, which is a graph of its own. */
    public static final int MAX_INSTRUCTIONS = 6;

    private final HostFunction function;
    private final boolean withContext;
    private final HostValues values;
    private final Map<HostBlock, Context> contexts = new HashMap<>();

    private Cutter(HostFunction function, boolean withContext) {
        this.function = function;
        this.withContext = withContext;
        this.values = new HostValues(function, Map.of());
    }

    /** Its graphs are an integer instruction and what only that needs. */
    static Cutter ofIntegers(HostFunction function) {
        return new Cutter(function, false);
    }

    /**
     * Its graphs also have floats, addresses and values with {@link OtherUsers}. What is known of their inputs at the root
     * becomes attributes and assumes.
     */
    public static Cutter withContext(HostFunction function) {
        return new Cutter(function, true);
    }

    /** The graph under a root, where it has two instructions or more. Equal graphs print alike. */
    public Optional<Function> cut(Statement root, int limit) {
        if (!root.isLive() || !root.is(this::isArithmetic)) {
            return Optional.empty();
        }
        Set<Statement> members = new LinkedHashSet<>(List.of(root));
        grow(members, List.of(root), limit, false);
        List<Statement> exclusive = List.copyOf(members);
        if (withContext) {
            grow(members, exclusive, limit, true);
        }
        if (members.size() < 2) {
            return Optional.empty();
        }
        Map<Value, Value> copies = new LinkedHashMap<>();
        Value result = copy(root, members, copies);
        List<Parameter> parameters = new ArrayList<>();
        List<Instruction> effects = new ArrayList<>();
        copies.forEach((host, copy) -> {
            if (copy instanceof Variable input) {
                parameters.add(withContext ? contextAt(root).describe(host, input, effects) : Parameter.of(input));
            } else if (!exclusive.contains(function.statement(host))) {
                effects.add(OtherUsers.of(copy));
            }
        });
        if (withContext) {
            effects.addAll(contextAt(root).comparisons(copies));
        }
        return Optional.of(Function.returning(parameters, effects, result));
    }

    /** Adds operands, nearest first: those that only members use, and theirs, or else one level of the shared ones. */
    private void grow(Set<Statement> members, List<Statement> from, int limit, boolean shared) {
        Deque<Statement> open = new ArrayDeque<>(from);
        while (!open.isEmpty()) {
            for (Value operand : requireNonNull(open.pop().instruction()).operands()) {
                Statement next = function.statement(operand);
                if (next != null
                        && members.size() < limit
                        && next.is(this::isArithmetic)
                        && (shared || members.containsAll(function.users(next)))
                        && members.add(next)
                        && !shared) {
                    open.add(next);
                }
            }
        }
    }

    private boolean isArithmetic(Instruction instruction) {
        return instruction.op().isPure()
                && isScalar(instruction.type())
                && instruction.operands().stream()
                        .allMatch(
                                each -> isScalar(each.type()) && (each instanceof Variable || each instanceof Literal));
    }

    private boolean isScalar(Type type) {
        return switch (type) {
            case Type.Int(int width) -> width <= Long.SIZE;
            case Type.Fp _ -> withContext && function.defaultFloats;
            case Type.Ptr _ -> withContext && Layout.DEFAULT.equals(function.module.layout);
            default -> false;
        };
    }

    /** Inputs are named in the order of their first use. */
    private Value copy(Statement statement, Set<Statement> members, Map<Value, Value> copies) {
        Instruction instruction = requireNonNull(statement.instruction());
        List<Value> operands = new ArrayList<>();
        for (Value operand : instruction.operands()) {
            Statement definition = function.statement(operand);
            if (operand instanceof Variable && !copies.containsKey(operand)) {
                long inputs = copies.values().stream()
                        .filter(Variable.class::isInstance)
                        .count();
                copies.put(
                        operand,
                        definition != null && members.contains(definition)
                                ? copy(definition, members, copies)
                                : Variable.value("x" + inputs, operand.type()));
            }
            operands.add(copies.getOrDefault(operand, operand));
        }
        return instruction.withOperands(operands).withAttributes(List.of());
    }

    /** Without assumes, the same is known throughout a block. */
    private Context contextAt(Statement root) {
        return root.block.hasAssumes()
                ? new Context(root, values)
                : contexts.computeIfAbsent(root.block, _ -> new Context(root, values));
    }
}
