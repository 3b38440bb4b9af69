package dev.foldsmith.learn;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Widths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Evaluates expressions on rows of values for some variables, a column at a time. Flags are ignored, and a column has
 * {@link Operator#POISON} where there is no value.
 */
public class Evaluator {
    /** The columns of IR are forgotten at 16 MB, since a stochastic search makes new IR without end. */
    private static final int REMEMBERED_CELLS = 1 << 21;

    /** Reading the clock for each column would slow the enumeration, so the deadline is checked once in so many. */
    private static final int CHECK_INTERVAL = 64;

    protected final List<Variable> variables;
    final Widths widths;
    final List<long[]> rows;
    private final Map<Expr, long[]> exprColumns = new HashMap<>();
    private final Map<Value, long[]> valueColumns = new HashMap<>();
    /** A grammar's operators are each one object, and hashing their content would slow the enumeration. */
    private final IdentityHashMap<Operator, Operator.Meaning> exprMeanings = new IdentityHashMap<>();

    private final Map<Operator, Operator.Meaning> valueMeanings = new HashMap<>();

    private int computed;

    protected Evaluator(List<Variable> variables, Widths widths, List<long[]> rows) {
        this.variables = variables;
        this.widths = widths;
        this.rows = rows;
    }

    /** A hash of values, so wide that equal hashes are taken for equal values. The seed chains several. */
    public static long fingerprint(long seed, long[] values) {
        long hash = seed * 0xC2B2AE3D27D4EB4FL;
        for (long value : values) {
            hash = (hash ^ value ^ (hash >>> 29)) * 0x9E3779B97F4A7C15L;
        }
        return hash;
    }

    final Operator.Meaning meaning(Operator operator) {
        Operator.Meaning known = exprMeanings.get(operator);
        if (known == null) {
            known = operator.at(widths);
            exprMeanings.put(operator, known);
        }
        return known;
    }

    /** The expression's value in each row, remembered. */
    public final long[] column(Expr expr) {
        long[] known = exprColumns.get(expr);
        return known != null ? known : remember(expr, compute(expr));
    }

    public final long[] column(Value value) {
        long[] column = valueColumns.get(value);
        if (column == null) {
            column = compute(value);
            if (valueColumns.size() * rows.size() > REMEMBERED_CELLS) {
                valueColumns.clear();
            }
            valueColumns.put(value, column);
        }
        return column;
    }

    final long[] remember(Expr expr, long[] column) {
        exprColumns.put(expr, column);
        return column;
    }

    /** Like {@link #column(Expr)}, for an expression that is unlikely to be asked for again. */
    final long[] compute(Expr expr) {
        if (++computed % CHECK_INTERVAL == 0) {
            Deadline.check();
        }
        if (expr.operator == null) {
            return column(expr.value());
        }
        long[][] in = new long[expr.operands.size()][];
        Arrays.setAll(in, i -> column(expr.operands.get(i)));
        return meaning(expr.operator).apply(in);
    }

    public final long[] compute(Value value) {
        if (value instanceof Instruction instruction) {
            Instruction computed = Operator.unwrapped(instruction);
            long[][] in = new long[computed.operands().size()][];
            Arrays.setAll(in, i -> column(computed.operand(i)));
            return valueMeanings
                    .computeIfAbsent(Operator.of(instruction), operator -> operator.at(widths))
                    .apply(in);
        }
        long[] column = new long[rows.size()];
        if (value instanceof Variable variable) {
            int index = variables.indexOf(variable);
            Arrays.setAll(column, row -> rows.get(row)[index]);
        } else {
            Literal literal = (Literal) Substitution.ofTypes(widths::resolve).apply(value);
            Arrays.fill(column, literal.bits().longValue());
        }
        return column;
    }

    /** The values of some expressions in one row. */
    final long[] row(int index, List<Expr> exprs) {
        long[] values = new long[exprs.size()];
        Arrays.setAll(values, i -> column(exprs.get(i))[index]);
        return values;
    }
}
