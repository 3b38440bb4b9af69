package dev.foldsmith.discover;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.Evaluator;
import dev.foldsmith.learn.Expr;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongBinaryOperator;

/**
 * Meets a goal with one instruction over two or three enumerated pieces, without trying each combination: the goal and one
 * operand tell what the others must be.
 */
final class MeetInTheMiddle {
    /** The operands of {@code and} and {@code or} are tried in pairs, so only the cheapest are. */
    private static final int MAX_ABSORBED = 320;

    private final Goal goal;
    private final List<Piece> pieces;
    private final List<Piece> conditions;
    private final Consumer<Value> found;

    /** An enumerated expression, with its values on the goal's examples. */
    @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
    record Piece(Expr expr, long[] column) {
        Value value() {
            return expr.value();
        }
    }

    /** The pieces come cheapest first, and have at most a word of rows. */
    MeetInTheMiddle(Goal goal, List<Piece> all, Consumer<Value> found) {
        this.goal = goal;
        this.pieces = all.stream()
                .filter(piece -> piece.expr().type().equals(goal.type()) && !goal.isMetBy(piece.column()))
                .toList();
        this.conditions = all.stream()
                .filter(piece -> piece.expr().type().equals(Type.BOOL))
                .toList();
        this.found = found;
    }

    void run() {
        if (goal.type().isInteger()) {
            Map<Long, Piece> known = new HashMap<>();
            pieces.forEach(piece -> known.putIfAbsent(fingerprint(piece, (_, own) -> own), piece));
            invert(Op.XOR, known, (wanted, right) -> wanted ^ right);
            if (!goal.type().equals(Type.BOOL)) {
                invert(Op.ADD, known, (wanted, right) -> wanted - right);
                invert(Op.SUB, known, Long::sum);
            }
            cover(Op.AND, (a, b) -> a & b);
            cover(Op.OR, (a, b) -> a | b);
        }
        selects();
    }

    /** One operand determines the other, which is looked up. */
    private void invert(Op op, Map<Long, Piece> known, LongBinaryOperator left) {
        for (Piece right : pieces) {
            Piece other = known.get(fingerprint(right, left));
            if (other != null) {
                found.accept(Instruction.of(op, other.value(), right.value()));
            }
        }
    }

    private long fingerprint(Piece piece, LongBinaryOperator change) {
        long mask = goal.mask();
        long[] column = new long[goal.rows().length];
        for (int i = 0; i < column.length; i++) {
            column[i] = change.applyAsLong(goal.wanted()[goal.rows()[i]], piece.column()[goal.rows()[i]]) & mask;
        }
        return Evaluator.fingerprint(0, column);
    }

    /** Only a piece that the goal absorbs can be an operand. */
    private void cover(Op op, LongBinaryOperator operator) {
        List<Piece> parts = pieces.stream()
                .filter(piece -> gives(operator, piece.column(), goal.wanted()))
                .limit(MAX_ABSORBED)
                .toList();
        for (int i = 0; i < parts.size(); i++) {
            for (Piece other : parts.subList(0, i)) {
                if (gives(operator, parts.get(i).column(), other.column())) {
                    found.accept(Instruction.of(op, other.value(), parts.get(i).value()));
                }
            }
        }
    }

    private boolean gives(LongBinaryOperator operator, long[] left, long[] right) {
        for (int row : goal.rows()) {
            if (operator.applyAsLong(left[row], right[row]) != goal.wanted()[row]) {
                return false;
            }
        }
        return true;
    }

    /** Each arm is a constant, or the cheapest piece that is right wherever it is chosen. */
    private void selects() {
        Map<Long, Value> arms = new LinkedHashMap<>();
        for (int row : goal.rows()) {
            long[] constant = new long[goal.wanted().length];
            Arrays.fill(constant, goal.wanted()[row]);
            arms.putIfAbsent(agreement(constant), goal.literal(constant[0]));
        }
        pieces.forEach(piece -> arms.putIfAbsent(agreement(piece.column()), piece.value()));
        long[] rights = arms.keySet().stream().mapToLong(Long::longValue).toArray();
        long all = agreement(goal.wanted());
        for (Piece condition : conditions) {
            long chosen = 0;
            for (int row : goal.rows()) {
                chosen |= (condition.column()[row] & 1) << row;
            }
            Value then = chosen == 0 || chosen == all ? null : arms.get(including(rights, chosen));
            Value otherwise = then == null ? null : arms.get(including(rights, all & ~chosen));
            if (then != null && otherwise != null) {
                found.accept(Instruction.of(Op.SELECT, condition.value(), then, otherwise));
            }
        }
    }

    /** The first set of rows that includes the given ones, or else those themselves. */
    private static long including(long[] sets, long rows) {
        for (long set : sets) {
            if ((rows & ~set) == 0) {
                return set;
            }
        }
        return rows;
    }

    private long agreement(long[] column) {
        long rows = 0;
        for (int row : goal.rows()) {
            rows |= (column[row] == goal.wanted()[row] ? 1L : 0) << row;
        }
        return rows;
    }
}
