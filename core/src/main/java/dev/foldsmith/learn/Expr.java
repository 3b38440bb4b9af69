package dev.foldsmith.learn;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expression as an {@link Enumerator} builds it: lighter than IR, which is made on demand, and with a cost. */
public final class Expr {
    final @Nullable Operator operator;
    final List<Expr> operands;
    final Type type;
    final int cost;
    /** Whether it reads a variable at all. */
    final boolean symbolic;

    private @Nullable Value value;

    private Expr(@Nullable Operator operator, List<Expr> operands, Type type, int cost, @Nullable Value value) {
        this.operator = operator;
        this.operands = operands;
        this.type = type;
        this.cost = cost;
        this.value = value;
        boolean reads = value instanceof Variable || (operator == null && value instanceof Instruction);
        for (Expr operand : operands) {
            reads |= operand.symbolic;
        }
        this.symbolic = reads;
    }

    /** An instruction that is a leaf counts as one that reads a variable. */
    public static Expr leaf(Value value) {
        return new Expr(null, List.of(), value.type(), 0, value);
    }

    static Expr of(Operator operator, int ownCost, Expr... operands) {
        int cost = ownCost;
        for (Expr operand : operands) {
            cost += operand.cost;
        }
        return new Expr(operator, List.of(operands), operator.type(), cost, null);
    }

    /** The same expression at another cost, as where the rule already computes it. */
    Expr costing(int other) {
        return new Expr(operator, operands, type, other, value());
    }

    boolean isWidth() {
        return value instanceof Value.Sized sized && sized.kind() == Value.Sized.Kind.WIDTH;
    }

    static List<Value> values(List<Expr> exprs) {
        return exprs.stream().map(Expr::value).toList();
    }

    public int cost() {
        return cost;
    }

    public Type type() {
        return type;
    }

    public Value value() {
        if (value == null) {
            value = requireNonNull(operator).build(values(operands));
        }
        return value;
    }

    /** The expression of a constant's IR. The members of structs are left out, and flags are dropped. */
    static Optional<Expr> parse(Value value) {
        if (!(value instanceof Instruction instruction)) {
            return value instanceof Variable || value instanceof Literal || value instanceof Value.Sized
                    ? Optional.of(leaf(value))
                    : Optional.empty();
        }
        Instruction computed = Operator.unwrapped(instruction);
        List<Expr> operands = computed.operands().stream()
                .flatMap(operand -> parse(operand).stream())
                .toList();
        boolean scalar = (computed != instruction || instruction.op().isLaneWise())
                && value.type().isNumber();
        return !scalar || operands.size() < computed.operands().size()
                ? Optional.empty()
                : Optional.of(
                        of(Operator.of(instruction), Math.min(operands.size(), 2), operands.toArray(Expr[]::new)));
    }
}
