package dev.foldsmith.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Rebuilds values and functions with some values, types or instructions replaced. It remembers what it has rebuilt, so
 * sharing is kept, also between the functions and conditions that one substitution is applied to.
 */
public final class Substitution {
    private final Map<Value, Value> done;
    private final UnaryOperator<Type> scalars;
    private final Step step;

    /** A change to each value, made after its operands and type were rebuilt. */
    @FunctionalInterface
    public interface Step {
        Value apply(Value original, Value rebuilt);
    }

    /** The replacements are final: nothing inside them is rebuilt. */
    public Substitution(Map<? extends Value, ? extends Value> replacements, UnaryOperator<Type> scalars, Step step) {
        this.done = new HashMap<>(replacements);
        this.scalars = scalars;
        this.step = step;
    }

    public static Substitution of(Map<? extends Value, ? extends Value> replacements) {
        return new Substitution(replacements, type -> type, (_, rebuilt) -> rebuilt);
    }

    public static Substitution each(Step step) {
        return new Substitution(Map.of(), type -> type, step);
    }

    /** Changes each instruction, after its operands. */
    public static Substitution ofInstructions(UnaryOperator<Instruction> change) {
        return each((_, value) -> value instanceof Instruction instruction ? change.apply(instruction) : value);
    }

    /** Puts a constant operand second wherever the instruction allows that, as InstCombine does. */
    public static Substitution constantsRight() {
        return ofInstructions(each -> {
            List<Value> in = each.operands();
            if (in.size() != 2 || !in.get(0).isConstant() || in.get(1).isConstant()) {
                return each;
            }
            Instruction swapped = each.withOperands(in.reversed());
            return each.detail() instanceof Relation relation
                    ? swapped.withDetail(relation.swapped())
                    : each.op().isCommutative() ? swapped : each;
        });
    }

    public static Substitution ofTypes(UnaryOperator<Type> scalars) {
        return new Substitution(Map.of(), scalars, (_, rebuilt) -> rebuilt);
    }

    public Value apply(Value value) {
        Value known = done.get(value);
        if (known == null) {
            known = step.apply(value, rebuild(value));
            done.put(value, known);
        }
        return known;
    }

    public List<Value> apply(List<? extends Value> values) {
        List<Value> rebuilt = new ArrayList<>(values.size());
        for (Value value : values) {
            rebuilt.add(apply(value));
        }
        return rebuilt;
    }

    /**
     * Each instruction's replacement takes its place, after any new operands. New constant arithmetic goes first in
     * the function. A parameter that is replaced by anything but a variable is dropped. Dead code stays.
     */
    public Function apply(Function function) {
        Set<Value> placed = new HashSet<>();
        List<Instruction> constants = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        for (Block block : function.blocks()) {
            List<Instruction> instructions = new ArrayList<>();
            for (Instruction instruction : block.instructions()) {
                Value rebuilt = apply(instruction);
                rebuilt.operands().forEach(operand -> place(operand, placed, constants, instructions));
                if (rebuilt instanceof Instruction replacement && placed.add(replacement)) {
                    instructions.add(replacement);
                }
            }
            blocks.add(new Block(block.label(), instructions));
        }
        Map<Variable, Parameter> parameters = new LinkedHashMap<>();
        for (Parameter parameter : function.parameters()) {
            if (apply(parameter.variable()) instanceof Variable variable) {
                parameters.putIfAbsent(variable, new Parameter(variable, parameter.attributes()));
            }
        }
        Function rebuilt = new Function(
                List.copyOf(parameters.values()),
                function.returnType().map(scalars),
                function.returnAttributes(),
                blocks);
        return constants.isEmpty() ? rebuilt : rebuilt.prepend(constants);
    }

    private static void place(Value value, Set<Value> placed, List<Instruction> constants, List<Instruction> block) {
        if (!value.operands().isEmpty() && placed.add(value)) {
            value.operands().forEach(operand -> place(operand, placed, constants, block));
            if (value instanceof Instruction instruction) {
                (instruction.isConstant() ? constants : block).add(instruction);
            }
        }
    }

    private Value rebuild(Value value) {
        Type type = value.type().map(scalars);
        return switch (value) {
            case Instruction instruction -> {
                List<Value> operands = apply(instruction.operands());
                for (int i = 0; i < operands.size(); i++) {
                    if (instruction.isSizeOperand(i) && instruction.operand(i) instanceof Literal size) {
                        operands.set(i, size.type() instanceof Type.Var ? Literal.of(Type.I64, size.value()) : size);
                    }
                }
                yield instruction.with(type, operands);
            }
            case Variable variable -> variable.withType(type);
            case Literal literal -> type.equals(literal.type()) ? literal : new Literal(type, literal.value());
            case Value.Poison _ -> new Value.Poison(type);
            case Value.Undef _ -> new Value.Undef(type);
            case Value.Aggregate aggregate -> new Value.Aggregate(type, apply(aggregate.elements()));
            case Value.Global global -> global;
            case Value.Sized sized -> {
                Value.Sized moved = new Value.Sized(sized.kind(), sized.of().map(scalars), type);
                yield moved.of() instanceof Type.Var || type instanceof Type.Var ? moved : moved.resolve();
            }
        };
    }
}
