package dev.foldsmith.learn;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Bottom-up enumeration with observational equivalence. The expressions of each size are built from the kept ones of
 * smaller sizes, and one is kept only where none that is as cheap has the same values on all examples.
 */
public final class Enumerator {
    private static final Listener NOBODY = (_, _) -> {};

    private final Grammar grammar;
    private final Cost cost;
    private final List<? extends Evaluator> examples;
    private final Map<Long, Expr> cheapest = new HashMap<>();
    private final List<List<Expr>> levels = new ArrayList<>();
    /** What {@link #suggest} added. */
    final List<Expr> suggested = new ArrayList<>();

    /** Decides which of two equivalent expressions is kept, and which are not even evaluated. */
    @FunctionalInterface
    public interface Cost {
        /** The sum of the operators' sizes, with which an expression is built. */
        Cost SIZE = Expr::cost;

        int of(Expr expr);

        default boolean isAffordable(int cost) {
            return true;
        }
    }

    /** Hears of an expression as it is enumerated, with its values on the first examples. */
    @FunctionalInterface
    public interface Listener {
        void found(Expr expr, long[] column);
    }

    public Enumerator(Grammar grammar, Cost cost, List<? extends Evaluator> examples) {
        this.grammar = grammar;
        this.cost = cost;
        this.examples = examples;
    }

    List<Expr> level(int size) {
        return level(size, NOBODY);
    }

    /** The kept expressions of one size. The listener also hears of those that tie with a kept one. */
    public List<Expr> level(int size, Listener listener) {
        while (levels.size() <= size) {
            List<Expr> level = new ArrayList<>();
            Consumer<Expr> keep = expr -> offer(expr, level, listener);
            int operands = levels.size() - grammar.binarySize;
            for (int left = 0; left <= operands; left++) {
                combine(levels.get(left), levels.get(operands - left), 2 * left < operands, keep);
            }
            if (levels.isEmpty()) {
                grammar.leaves.forEach(keep);
            } else {
                applyUnary(levels.getLast(), keep);
            }
            levels.add(level);
        }
        return levels.get(size);
    }

    /**
     * Puts one more operator on an expression, for a level that is too large to keep.
     *
     * @param partners what a binary operator may take as its other operand
     * @return how many expressions were built
     */
    public int extend(Expr operand, List<Expr> partners, Listener listener) {
        List<Expr> built = new ArrayList<>();
        combine(List.of(operand), partners, false, built::add);
        combine(partners, List.of(operand), true, built::add);
        applyUnary(List.of(operand), built::add);
        built.forEach(expr -> offer(expr, null, listener));
        return built.size();
    }

    /** Makes expressions that are computed anyway as cheap to build on as those of size 1, and gives what stands for each. */
    List<Expr> reuse(List<Expr> computed) {
        List<Expr> level = level(1);
        return computed.stream()
                .map(expr -> offer(expr.costing(1), level, NOBODY))
                .toList();
    }

    /** Adds an expression of any size and its parts, each replaced by a known equivalent, which simplifies it. */
    Expr suggest(Expr expr) {
        Expr[] operands = expr.operands.stream().map(this::suggest).toArray(Expr[]::new);
        return offer(
                expr.operator == null
                        ? expr
                        : Expr.of(expr.operator, Math.min(grammar.binarySize, operands.length), operands),
                suggested,
                NOBODY);
    }

    private void applyUnary(List<Expr> operands, Consumer<Expr> next) {
        for (Grammar.Unary production : grammar.unary) {
            operands.stream()
                    .filter(operand -> grammar.admits(production, operand))
                    .forEach(operand -> next.accept(production.of(operand)));
        }
    }

    /** Where the lists are also combined the other way round, the mirrored call leaves out commutative operators. */
    private void combine(List<Expr> lefts, List<Expr> rights, boolean mirrored, Consumer<Expr> next) {
        for (Operator operator : grammar.binary) {
            boolean commutes = operator.op().isCommutative();
            for (int i = 0; i < lefts.size() && !(commutes && mirrored); i++) {
                Expr left = lefts.get(i);
                for (int j = (commutes && lefts == rights) ? i : 0; j < rights.size() && operator.takes(left); j++) {
                    Expr right = rights.get(j);
                    if (right.type.equals(left.type) && grammar.admits(operator, left, right)) {
                        next.accept(Expr.of(operator, grammar.binarySize, left, right));
                    }
                }
            }
        }
    }

    /** Keeps an expression in a level unless it is redundant or never defined, and gives what stands for it. */
    private Expr offer(Expr built, @Nullable List<Expr> level, Listener listener) {
        int price = cost.of(built);
        if (!cost.isAffordable(price)) {
            return built;
        }
        Expr expr = price == built.cost ? built : built.costing(price);
        long[][] columns = new long[examples.size()][];
        long fingerprint = expr.type.hashCode();
        for (int i = 0; i < columns.length; i++) {
            columns[i] = examples.get(i).compute(expr);
            fingerprint = Evaluator.fingerprint(fingerprint, columns[i]);
        }
        Expr same = cheapest.get(fingerprint);
        if (same != null && (same.cost <= price || level == suggested)) {
            if (same.cost == price && level != null) {
                listener.found(expr, columns[0]);
            }
            return same;
        } else if (isEverDefined(columns)) {
            cheapest.put(fingerprint, expr);
            if (level != null) {
                level.add(expr);
                for (int i = 0; i < columns.length; i++) {
                    examples.get(i).remember(expr, columns[i]);
                }
            }
            listener.found(expr, columns[0]);
        }
        return expr;
    }

    private static boolean isEverDefined(long[][] columns) {
        for (long[] column : columns) {
            for (long value : column) {
                if (value != Operator.POISON) {
                    return true;
                }
            }
        }
        return false;
    }
}
