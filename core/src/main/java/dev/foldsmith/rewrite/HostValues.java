package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Folder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells which values of a host function are constants, and which are the same. */
final class HostValues {
    private static final int DEPTH = 5;

    final HostFunction function;
    private final Map<String, Value> symbols;

    /** The symbols are the names that stand for symbolic constants, where the host is itself a rule's source. */
    HostValues(HostFunction function, Map<String, Value> symbols) {
        this.function = function;
        this.symbols = symbols;
    }

    /** The instruction behind a name, where it is understood. Any other value is its own definition. */
    Value definition(Value value) {
        Statement statement = function.statement(value);
        Instruction instruction = statement == null ? null : statement.instruction();
        return instruction == null ? value : instruction;
    }

    /** The constant that a value is, also where instructions on literals compute it. */
    @Nullable
    Value constant(Value value) {
        return constant(value, DEPTH);
    }

    private @Nullable Value constant(Value value, int depth) {
        if (value instanceof Literal) {
            return value;
        } else if (value instanceof Variable variable && symbols.containsKey(variable.name())) {
            return symbols.get(variable.name());
        }
        Value whole = definition(value);
        if (depth == 0
                || !(whole instanceof Instruction instruction
                        ? isFoldable(instruction)
                        : whole instanceof Value.Aggregate)) {
            return null;
        }
        List<Value> parts = new ArrayList<>(0);
        for (Value operand : whole.operands()) {
            Value part = constant(operand, depth - 1);
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        return whole instanceof Instruction instruction
                ? fold(instruction.withOperands(parts))
                : new Value.Aggregate(value.type(), parts);
    }

    private boolean isFoldable(Instruction instruction) {
        Op op = instruction.op();
        return op.isPure()
                && op != Op.GETELEMENTPTR
                && !(instruction.type().scalar() instanceof Type.Var)
                && (function.defaultFloats || !op.takesFloats())
                && (function.module.layout != null || op != Op.BITCAST);
    }

    /** The value of arithmetic on literals, or null where that is poison or undefined. */
    @Nullable
    Value fold(Value expression) {
        return Graph.variables(List.of(expression)).isEmpty()
                ? Folder.value(expression, Objects.requireNonNullElse(function.module.layout, Layout.DEFAULT))
                        .orElse(null)
                : null;
    }

    /** Whether one value may stand for the other: they are equal, or the same pure computation. */
    boolean same(Value one, Value other) {
        return same(one, other, true, DEPTH);
    }

    /** Whether the two are equal wherever neither is poison. */
    boolean sameUnlessPoison(Value one, Value other) {
        return same(one, other, false, DEPTH);
    }

    private boolean same(Value one, Value other, boolean exactly, int depth) {
        if (one.equals(other)) {
            return true;
        } else if (depth == 0 || !one.type().equals(other.type())) {
            return false;
        } else if (one.isConstant() || other.isConstant()) {
            Value constant = constant(one);
            return constant != null && constant.equals(constant(other));
        }
        return definition(one) instanceof Instruction first
                && definition(other) instanceof Instruction second
                && first.op().isPure()
                && alike(first, second, exactly, depth);
    }

    /** Whether two instructions have the same operation, flags and operands, commuted or not. */
    boolean identical(Instruction one, Instruction other) {
        return alike(one, other, true, DEPTH);
    }

    private boolean alike(Instruction one, Instruction other, boolean exactly, int depth) {
        if (one.op() != other.op()
                || !one.type().equals(other.type())
                || one.operands().size() != other.operands().size()) {
            return false;
        }
        boolean flagsCount = exactly || one.type().scalar().isFloat();
        if (flagsCount
                && !(one.flags().equals(other.flags()) && one.attributes().equals(other.attributes()))) {
            return false;
        }
        for (Instruction form : Forms.of(other)) {
            boolean equal = form.detail().equals(one.detail());
            for (int i = 0; equal && i < one.operands().size(); i++) {
                equal = same(one.operand(i), form.operand(i), exactly, depth - 1);
            }
            if (equal) {
                return true;
            }
        }
        return false;
    }
}
