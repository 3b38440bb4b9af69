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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts rows into good and bad ones, once a sketch's holes are filled. */
final class Labelling {
    /** For each widths. Every condition is run on every batch, and a missed bad row costs a proof, so those get more. */
    private static final int GOOD_BATCHES = 2;

    private static final int BAD_BATCHES = 4;
    /** Good rows that weigh less than this together get one batch. */
    private static final double LIGHT = 0.06;

    /** Rounds of mutation, which end earlier once they have taken about 4 ms for wider rows or 3 ms for neighbours. */
    private static final int GENERATIONS = 8;

    private static final long WIDER_WORK = 4_000_000;
    private static final long NEIGHBOUR_WORK = 3_000_000;
    /** The weight that wider rows take. Fewer than a proper sample take less, so that no single row decides. */
    private static final double WIDER_SHARE = 0.3;

    private static final double PROPER_SAMPLE = 16;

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
        for (SketchTester tester : table.testers) {
            List<Row> rows = table.rows.stream()
                    .filter(row -> row.tester == tester && row.triviality != SketchTester.IRRELEVANT)
                    .toList();
            List<long[]> filled =
                    fill(tester.widths, rows.stream().map(row -> row.values).toList(), fillings);
            Map<Double, List<long[]>> good = new TreeMap<>();
            Set<Double> properWeights = rows.stream()
                    .filter(row -> row.proper)
                    .map(row -> row.weight)
                    .collect(Collectors.toSet());
            List<long[]> bad = new ArrayList<>();
            for (int i = 0; i < rows.size(); i++) {
                Row row = rows.get(i);
                (solves(row, filled.get(i)) ? good.computeIfAbsent(row.weight, _ -> new ArrayList<>()) : bad)
                        .add(row.values);
            }
            good.forEach((weight, all) -> {
                List<long[]> some = sample(all, weight * all.size() < LIGHT ? 1 : GOOD_BATCHES);
                batches.addAll(Batch.split(
                        sketch.symbols(),
                        tester.widths,
                        some,
                        properWeights.contains(weight) ? Batch.Standing.GOOD : Batch.Standing.IDLE,
                        weight * all.size() / some.size()));
            });
            batches.addAll(
                    Batch.split(sketch.symbols(), tester.widths, sample(bad, BAD_BATCHES), Batch.Standing.BAD, 0));
        }
        return table.wider().map(tester -> withWiderRows(batches, tester)).orElse(batches);
    }

    /**
     * With the holes filled, rows at a larger width are cheap. They take part of the weight from the tiny ones, among
     * which conditions hold by coincidence.
     */
    private List<Batch> withWiderRows(List<Batch> tiny, SketchTester tester) {
        List<long[]> seeds = table.scaledTo(tester);
        Set<Long> seen = new HashSet<>();
        TreeMap<Integer, List<long[]>> good = new TreeMap<>();
        List<long[]> bad = new ArrayList<>();
        long limit = tester.work + WIDER_WORK;
        for (int generation = 0; generation < GENERATIONS && tester.work < limit; generation++) {
            List<long[]> parents = good.isEmpty() ? seeds : good.firstEntry().getValue();
            List<long[]> rows = generation == 0 ? seeds : mutants(parents, tester);
            List<long[]> filled = fill(tester.widths, rows, fillings);
            for (int i = 0; i < rows.size(); i++) {
                if (seen.add(Evaluator.fingerprint(0, rows.get(i)))
                        && Arrays.stream(filled.get(i)).noneMatch(value -> value == Operator.POISON)) {
                    if (tester.refute(rows.get(i), filled.get(i)) >= 0) {
                        bad.add(rows.get(i));
                    } else if (tester.triviality() != SketchTester.IRRELEVANT) {
                        good.computeIfAbsent(tester.triviality(), _ -> new ArrayList<>())
                                .add(rows.get(i));
                    }
                }
            }
        }
        List<long[]> proper =
                good.isEmpty() ? List.of() : sample(good.firstEntry().getValue(), GOOD_BATCHES);
        double share = WIDER_SHARE * Math.min(1, proper.size() / PROPER_SAMPLE);
        double total = Batch.totalWeight(tiny);
        List<Batch> batches = new ArrayList<>(
                tiny.stream().map(batch -> batch.weighing(1 - share)).toList());
        double weight = share * total / Math.max(1, proper.size());
        batches.addAll(Batch.split(sketch.symbols(), tester.widths, proper, Batch.Standing.GOOD, weight));
        batches.addAll(Batch.split(sketch.symbols(), tester.widths, sample(bad, BAD_BATCHES), Batch.Standing.BAD, 0));
        return batches;
    }

    private List<long[]> mutants(List<long[]> parents, SketchTester tester) {
        return Stream.generate(
                        () -> Table.mutate(parents.get(random.nextInt(parents.size())), tester.symbolBits, random))
                .limit(Batch.ROWS)
                .toList();
    }

    private static boolean solves(Row row, long[] fillings) {
        int wanted = row.tester.solution(fillings);
        return Arrays.stream(row.solutions).anyMatch(solution -> solution == wanted)
                && (row.solutions.length < SketchTester.EXAMINED_SOLUTIONS
                        || row.tester.refute(row.values, fillings) < 0);
    }

    private static List<long[]> sample(List<long[]> rows, int batches) {
        int count = Math.min(rows.size(), batches * Batch.ROWS);
        return IntStream.range(0, count)
                .mapToObj(i -> rows.get((int) ((long) i * rows.size() / count)))
                .toList();
    }

    /** Each row's values of the expressions. */
    private List<long[]> fill(Widths widths, List<long[]> rows, List<Expr> exprs) {
        Evaluator evaluator = new Evaluator(sketch.symbols(), widths, rows);
        return IntStream.range(0, rows.size())
                .mapToObj(row -> evaluator.row(row, exprs))
                .toList();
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
        SketchTester tester = new SketchTester(sketch, widths, values);
        List<long[]> bad = new ArrayList<>();
        bad.add(sketch.symbols().stream()
                .mapToLong(symbol -> values.containsKey(symbol.name())
                        ? values.get(symbol.name()).bits().longValue()
                        : 0)
                .toArray());
        for (int generation = 0;
                generation < GENERATIONS && bad.size() < Batch.ROWS && tester.work < NEIGHBOUR_WORK;
                generation++) {
            List<long[]> near = mutants(bad, tester);
            List<long[]> passed = fill(widths, near, conditions);
            List<long[]> filled = fill(widths, near, fillings);
            for (int i = 0; i < near.size() && bad.size() < Batch.ROWS && tester.work < NEIGHBOUR_WORK; i++) {
                long[] row = near.get(i);
                boolean fresh = Arrays.stream(passed.get(i)).allMatch(holds -> holds == 1)
                        && bad.stream().noneMatch(other -> Arrays.equals(other, row));
                if (fresh
                        && Arrays.stream(filled.get(i)).noneMatch(value -> value == Operator.POISON)
                        && tester.refute(row, filled.get(i)) >= 0) {
                    bad.add(row);
                }
            }
        }
        return new Batch(sketch.symbols(), widths, bad, Batch.Standing.BAD, 0);
    }
}
