package dev.foldsmith.learn;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Widths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Up to 64 rows of one widths and one standing, so that a condition on them is one word of bits. */
final class Batch {
    static final int ROWS = 64;

    /** What a precondition should do with the rows. */
    enum Standing {
        REQUIRED,
        GOOD,
        BAD
    }

    final Widths widths;
    final Standing standing;
    /** What each good row is worth. */
    final double weight;

    final int size;
    private final List<Variable> symbols;
    private final List<long[]> rows;
    private final Map<Expr, long[]> columns = new HashMap<>();
    private final IdentityHashMap<Operator, Operator.Meaning> meanings = new IdentityHashMap<>();

    Batch(List<Variable> symbols, Widths widths, List<long[]> rows, Standing standing, double weight) {
        this.symbols = symbols;
        this.widths = widths;
        this.rows = rows;
        this.standing = standing;
        this.weight = weight;
        this.size = rows.size();
    }

    static List<Batch> split(
            List<Variable> symbols, Widths widths, List<long[]> rows, Standing standing, double weight) {
        return IntStream.range(0, Math.ceilDiv(rows.size(), ROWS))
                .mapToObj(i -> new Batch(
                        symbols,
                        widths,
                        rows.subList(i * ROWS, Math.min(rows.size(), (i + 1) * ROWS)),
                        standing,
                        weight))
                .toList();
    }

    Batch weighing(double factor) {
        return standing == Standing.GOOD ? new Batch(symbols, widths, rows, standing, weight * factor) : this;
    }

    /** The rows in which all conditions hold, if there are any. */
    Optional<Batch> where(List<Expr> conditions) {
        long kept = conditions.stream().mapToLong(this::holds).reduce(all(), (one, other) -> one & other);
        List<long[]> some = IntStream.range(0, size)
                .filter(row -> (kept >>> row & 1) == 1)
                .mapToObj(rows::get)
                .toList();
        return some.isEmpty() ? Optional.empty() : Optional.of(new Batch(symbols, widths, some, standing, weight));
    }

    long all() {
        return -1L >>> (ROWS - size);
    }

    long[] row(int index) {
        return rows.get(index);
    }

    Operator.Meaning meaning(Operator operator) {
        Operator.Meaning known = meanings.get(operator);
        if (known == null) {
            known = operator.at(widths);
            meanings.put(operator, known);
        }
        return known;
    }

    /** The expression's value in each row, remembered. */
    long[] column(Expr expr) {
        long[] known = columns.get(expr);
        if (known == null) {
            known = compute(expr);
            columns.put(expr, known);
        }
        return known;
    }

    void remember(Expr expr, long[] column) {
        columns.put(expr, column);
    }

    long[] compute(Expr expr) {
        if (expr.operator != null) {
            long[][] in = new long[expr.operands.size()][];
            Arrays.setAll(in, i -> column(expr.operands.get(i)));
            return meaning(expr.operator).apply(in);
        }
        long[] column = new long[size];
        if (expr.value() instanceof Variable symbol) {
            int index = symbols.indexOf(symbol);
            Arrays.setAll(column, row -> rows.get(row)[index]);
        } else {
            Arrays.fill(
                    column,
                    ((Literal) Substitution.ofTypes(widths::resolve).apply(expr.value()))
                            .bits()
                            .longValue());
        }
        return column;
    }

    /** The rows in which a condition holds, one bit each. */
    long holds(Expr condition) {
        long[] column = compute(condition);
        long bits = 0;
        for (int row = 0; row < size; row++) {
            bits |= (column[row] == 1 ? 1L : 0) << row;
        }
        return bits;
    }
}
