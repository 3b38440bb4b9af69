package dev.foldsmith.learn;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an {@link Enumerator} builds expressions from, and which combinations are worth building. */
public abstract class Grammar {
    protected final List<Expr> leaves = new ArrayList<>();
    protected final List<Unary> unary = new ArrayList<>();
    protected final List<Operator> binary = new ArrayList<>();
    /** What a binary operator adds to an expression's size. A unary one adds 1. */
    final int binarySize;

    /** An operator of one operand, or of two of which one is a fixed literal. */
    protected record Unary(
            Operator operator,
            @Nullable Expr left,
            @Nullable Expr right) {
        Expr of(Expr operand) {
            return left != null
                    ? Expr.of(operator, 1, left, operand)
                    : right != null ? Expr.of(operator, 1, operand, right) : Expr.of(operator, 1, operand);
        }
    }

    protected Grammar(int binarySize) {
        this.binarySize = binarySize;
    }

    protected final void add(Operator operator) {
        if (operator.operands().size() == 1) {
            unary.add(new Unary(operator, null, null));
        } else {
            binary.add(operator);
        }
    }

    /** Literals alone make nothing that a literal would not. */
    boolean admits(Unary production, Expr operand) {
        return operand.symbolic && production.operator().takes(operand);
    }

    /** The operands have the operator's type. */
    boolean admits(Operator operator, Expr left, Expr right) {
        return left.symbolic || right.symbolic;
    }
}
