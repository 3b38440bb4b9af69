package dev.foldsmith.learn;

import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The learner's enumeration and cover, for a caller that has no IR and labels rows of 64-bit constants itself. */
public final class RowLearner {
    public static final Type TYPE = new Type.Int(Long.SIZE);
    /** The largest size of an expression: a binary operator and a unary one. */
    public static final int LARGEST = Tuning.KEPT_SIZE;

    private final List<Variable> symbols;
    private final Grammar grammar;

    /** Expressions may have the given literals beside the usual ones. */
    public RowLearner(List<Variable> symbols, List<Long> literals) {
        this.symbols = symbols;
        this.grammar = new ConstantGrammar(symbols, TYPE, literals);
    }

    /** The expressions up to a size that differ on the first rows, the smallest first, each with its value in the very first. */
    public List<Map.Entry<Expr, Long>> expressions(List<long[]> rows, int size) {
        Evaluator examples = evaluator(rows.subList(0, Math.min(rows.size(), Batch.ROWS)));
        Enumerator enumerator = new Enumerator(grammar, Enumerator.Cost.SIZE, List.of(examples));
        return IntStream.rangeClosed(0, size)
                .boxed()
                .flatMap(level -> enumerator.level(level).stream())
                .filter(expr -> expr.symbolic)
                .map(expr -> Map.entry(expr, examples.column(expr)[0]))
                .toList();
    }

    public Evaluator evaluator(List<long[]> rows) {
        return new Evaluator(symbols, Widths.NONE, rows);
    }

    /** A short conjunction that holds in the required row, in no bad one, and in many good ones. */
    public Optional<List<Value>> precondition(long[] required, List<long[]> good, List<long[]> bad) {
        List<Batch> batches =
                new ArrayList<>(Batch.split(symbols, Widths.NONE, List.of(required), Batch.Standing.REQUIRED, 0));
        batches.addAll(Batch.split(symbols, Widths.NONE, good, Batch.Standing.GOOD, 1.0 / Math.max(1, good.size())));
        batches.addAll(Batch.split(symbols, Widths.NONE, bad, Batch.Standing.BAD, 0));
        Enumerator enumerator = new Enumerator(grammar, Enumerator.Cost.SIZE, batches);
        enumerator.level(Atoms.LARGEST_SIDE);
        Cover cover = new Cover(batches);
        cover.gather(new Atoms(batches, enumerator, new Oddness(List.of()), List.of(), List.of())::scanCommon);
        return cover.solve()
                .map(solution -> solution.conditions().stream()
                        .map(condition -> condition.expr.value())
                        .toList());
    }
}
