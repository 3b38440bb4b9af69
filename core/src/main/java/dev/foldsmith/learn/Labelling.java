package dev.foldsmith.learn;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.Reduction;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts rows into good and bad ones, once a sketch's holes are filled. */
final class Labelling {
    private static final int GOOD_BATCHES = 2;
    private static final int BAD_BATCHES = 4;
    /** Good rows that weigh less than this together get one batch. */
    private static final double LIGHT = 0.06;

    private static final int GENERATIONS = 8;
    private static final long WIDER_WORK = 4_000_000;
    private static final long NEIGHBOUR_WORK = 3_000_000;
    private static final double WIDER_SHARE = 0.3;

    private final Table table;
    private final Sketch sketch;
    private final List<Expr> fillings;
    private final SplittableRandom random = new SplittableRandom(5);

    Labelling(Table table, List<Expr> fillings) {
        this.table = table;
        this.sketch = table.sketch;
        this.fillings = fillings;
    }

    /** The table's rows as batches, good where the fillings are right for them and bad where not. */
    List<Batch> ofTable() {
        List<Batch> batches = new ArrayList<>();
        for (Trial trial : table.trials) {
            List<Row> rows = table.rows.stream()
                    .filter(row -> row.trial == trial && row.triviality != Trial.IRRELEVANT)
                    .toList();
            List<long[]> filled =
                    fill(trial.widths, rows.stream().map(row -> row.values).toList(), fillings);
            Map<Double, List<long[]>> good = new TreeMap<>();
            List<long[]> bad = new ArrayList<>();
            for (int i = 0; i < rows.size(); i++) {
                Row row = rows.get(i);
                (solves(row, filled.get(i)) ? good.computeIfAbsent(row.weight, _ -> new ArrayList<>()) : bad)
                        .add(row.values);
            }
            good.forEach((weight, all) -> {
                List<long[]> some = sample(all, weight * all.size() < LIGHT ? 1 : GOOD_BATCHES);
                batches.addAll(Batch.split(
                        sketch.symbols(), trial.widths, some, Batch.Standing.GOOD, weight * all.size() / some.size()));
            });
            batches.addAll(
                    Batch.split(sketch.symbols(), trial.widths, sample(bad, BAD_BATCHES), Batch.Standing.BAD, 0));
        }
        return table.wider().map(trial -> withWiderRows(batches, trial)).orElse(batches);
    }

    /**
     * With the holes filled, rows at a larger width are cheap. They take part of the weight from the tiny ones, among
     * which conditions hold by coincidence.
     */
    private List<Batch> withWiderRows(List<Batch> tiny, Trial trial) {
        List<long[]> seeds = table.scaledTo(trial);
        Set<Long> seen = new HashSet<>();
        TreeMap<Integer, List<long[]>> good = new TreeMap<>();
        List<long[]> bad = new ArrayList<>();
        long limit = trial.work + WIDER_WORK;
        for (int generation = 0; generation < GENERATIONS && trial.work < limit; generation++) {
            List<long[]> parents = good.isEmpty() ? seeds : good.firstEntry().getValue();
            List<long[]> rows = generation == 0
                    ? seeds
                    : Stream.generate(() ->
                                    Table.mutate(parents.get(random.nextInt(parents.size())), trial.symbolBits, random))
                            .limit(Batch.ROWS)
                            .toList();
            List<long[]> filled = fill(trial.widths, rows, fillings);
            for (int i = 0; i < rows.size(); i++) {
                if (seen.add(Table.hash(rows.get(i)))
                        && Arrays.stream(filled.get(i)).noneMatch(value -> value == Operator.POISON)) {
                    if (trial.refute(rows.get(i), filled.get(i)) >= 0) {
                        bad.add(rows.get(i));
                    } else if (trial.triviality() != Trial.IRRELEVANT) {
                        good.computeIfAbsent(trial.triviality(), _ -> new ArrayList<>())
                                .add(rows.get(i));
                    }
                }
            }
        }
        List<long[]> proper =
                good.isEmpty() ? List.of() : sample(good.firstEntry().getValue(), GOOD_BATCHES);
        double share = WIDER_SHARE * Math.min(1, proper.size() / 16.0);
        double total =
                tiny.stream().mapToDouble(batch -> batch.weight * batch.size).sum();
        List<Batch> batches = new ArrayList<>(
                tiny.stream().map(batch -> batch.weighing(1 - share)).toList());
        batches.addAll(Batch.split(
                sketch.symbols(),
                trial.widths,
                proper,
                Batch.Standing.GOOD,
                share * total / Math.max(1, proper.size())));
        batches.addAll(Batch.split(sketch.symbols(), trial.widths, sample(bad, BAD_BATCHES), Batch.Standing.BAD, 0));
        return batches;
    }

    private static boolean solves(Row row, long[] fillings) {
        int wanted = 0;
        for (int i = fillings.length - 1; i >= 0; i--) {
            if (fillings[i] == Operator.POISON) {
                return false;
            }
            wanted = (wanted << row.trial.holeBits[i]) | (int) fillings[i];
        }
        for (int solution : row.solutions) {
            if (solution == wanted) {
                return row.solutions.length < 3 || row.trial.refute(row.values, fillings) < 0;
            }
        }
        return false;
    }

    private static List<long[]> sample(List<long[]> rows, int batches) {
        int count = Math.min(rows.size(), batches * Batch.ROWS);
        return IntStream.range(0, count)
                .mapToObj(i -> rows.get((int) ((long) i * rows.size() / count)))
                .toList();
    }

    /** Each row's values of the expressions. */
    private List<long[]> fill(Widths widths, List<long[]> rows, List<Expr> exprs) {
        List<long[]> filled = new ArrayList<>();
        for (Batch batch : Batch.split(sketch.symbols(), widths, rows, Batch.Standing.GOOD, 0)) {
            long[][] columns = exprs.stream().map(batch::column).toArray(long[][]::new);
            for (int row = 0; row < batch.size; row++) {
                long[] values = new long[columns.length];
                for (int i = 0; i < values.length; i++) {
                    values[i] = columns[i][row];
                }
                filled.add(values);
            }
        }
        return filled;
    }

    /** The counterexample's constants, and those near them that also pass the precondition and fail. */
    Batch around(Reduction.Attempt attempt, List<Expr> conditions) {
        Widths widths = attempt.widths();
        Map<String, Literal> values = new HashMap<>();
        for (Variable variable : sketch.rule().source().variables()) {
            attempt.verdict()
                    .counterexample()
                    .flatMap(example -> example.valueOf(variable))
                    .filter(_ -> variable.type() instanceof Type.Var)
                    .ifPresent(literal -> values.put(variable.name(), literal));
        }
        Trial trial = new Trial(sketch, widths, values);
        List<long[]> bad = new ArrayList<>();
        bad.add(sketch.symbols().stream()
                .mapToLong(symbol -> values.containsKey(symbol.name())
                        ? values.get(symbol.name()).bits().longValue()
                        : 0)
                .toArray());
        for (int generation = 0;
                generation < GENERATIONS && bad.size() < Batch.ROWS && trial.work < NEIGHBOUR_WORK;
                generation++) {
            List<long[]> near = Stream.generate(
                            () -> Table.mutate(bad.get(random.nextInt(bad.size())), trial.symbolBits, random))
                    .limit(Batch.ROWS)
                    .toList();
            List<long[]> passed = fill(widths, near, conditions);
            List<long[]> filled = fill(widths, near, fillings);
            for (int i = 0; i < near.size() && bad.size() < Batch.ROWS && trial.work < NEIGHBOUR_WORK; i++) {
                long[] row = near.get(i);
                boolean fresh = Arrays.stream(passed.get(i)).allMatch(holds -> holds == 1)
                        && bad.stream().noneMatch(other -> Arrays.equals(other, row));
                if (fresh
                        && Arrays.stream(filled.get(i)).noneMatch(value -> value == Operator.POISON)
                        && trial.refute(row, filled.get(i)) >= 0) {
                    bad.add(row);
                }
            }
        }
        return new Batch(sketch.symbols(), widths, bad, Batch.Standing.BAD, 0);
    }
}
