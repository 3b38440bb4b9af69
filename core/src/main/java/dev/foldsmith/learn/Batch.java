package dev.foldsmith.learn;

import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Widths;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Up to 64 rows of one widths and one standing, so that a condition on them is one word of bits. */
final class Batch extends Evaluator {
    static final int ROWS = 64;

    /** What a precondition should do with the rows. */
    enum Standing {
        REQUIRED,
        GOOD,
        /** Good, but of little worth: simpler folds take such constants. */
        IDLE,
        BAD
    }

    final Standing standing;
    /** What each good row is worth. */
    final double weight;

    Batch(List<Variable> symbols, Widths widths, List<long[]> rows, Standing standing, double weight) {
        super(symbols, widths, rows);
        this.standing = standing;
        this.weight = weight;
    }

    static List<Batch> split(
            List<Variable> symbols, Widths widths, List<long[]> rows, Standing standing, double weight) {
        return IntStream.range(0, Math.ceilDiv(rows.size(), ROWS))
                .mapToObj(i -> rows.subList(i * ROWS, Math.min(rows.size(), (i + 1) * ROWS)))
                .map(some -> new Batch(symbols, widths, some, standing, weight))
                .toList();
    }

    static double totalWeight(List<Batch> batches) {
        return batches.stream()
                .mapToDouble(batch -> batch.weight * batch.rows.size())
                .sum();
    }

    Batch weighing(double factor) {
        return weight > 0 ? new Batch(variables, widths, rows, standing, weight * factor) : this;
    }

    /** The rows in which all conditions hold, if there are any. */
    Optional<Batch> where(List<Expr> conditions) {
        long kept = conditions.stream().mapToLong(this::holds).reduce(all(), (one, other) -> one & other);
        List<long[]> some = IntStream.range(0, rows.size())
                .filter(row -> (kept >>> row & 1) == 1)
                .mapToObj(rows::get)
                .toList();
        return some.isEmpty() ? Optional.empty() : Optional.of(new Batch(variables, widths, some, standing, weight));
    }

    long all() {
        return -1L >>> (ROWS - rows.size());
    }

    /** The rows in which a condition holds, one bit each. */
    long holds(Expr condition) {
        return rowsWith(compute(condition), 1);
    }

    static long rowsWith(long[] column, long value) {
        long bits = 0;
        for (int row = 0; row < column.length; row++) {
            bits |= (column[row] == value ? 1L : 0) << row;
        }
        return bits;
    }
}
