package dev.foldsmith.learn;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Samples;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which constants admit a target of the sketch's shape, at a few tiny widths. Good rows are often rare, so they are sought
 * from the scaled instance and from each other, which also gives the near misses that a precondition must tell apart.
 */
public final class Table {
    /** Each row sieves all values of the holes. */
    private static final int MAX_HOLE_BITS = 12;
    /** Two widths tell a constant from the width, and a third tells it from a coincidence. */
    private static final int WIDTH_COUNT = 3;
    /** About 14 ms of sampling for each widths, and three times that while there are hardly any good rows. */
    private static final long WORK = 14_000_000;

    private static final int HARDLY_ANY = 12;
    /** Just over the two batches of good rows that are labelled. */
    private static final int ENOUGH_GOOD = 130;

    /** Bounds the memory where rows are cheap and good ones rare. */
    private static final int MAX_ROWS = 2500;
    /** Most real cases have the instance's ties and its 0, 1 and -1, so a freer rule must not give those up. */
    private static final double TYPICAL_SHARE = 0.8;
    /** What a row with idle instructions weighs beside a proper one, and all such rows together: other folds take them. */
    private static final double TRIVIAL_WEIGHT = 0.06;

    private static final double TRIVIAL_SHARE = 0.02;

    final Sketch sketch;
    final List<Row> rows = new ArrayList<>();
    final List<SketchTester> testers = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(3);

    /** The typical rows of each widths, as values of the sketch's symbols, are tried first and weigh most. */
    public Table(Sketch sketch, Function<Widths, List<long[]>> typical) {
        this.sketch = sketch;
        for (Widths widths : widths(sketch)) {
            testers.add(new SketchTester(sketch, widths, Map.of()));
            sample(testers.getLast(), typical.apply(widths));
        }
        weigh();
    }

    /** The tiny widths whose inputs and holes are few enough. Without holes, the instance's own will do. */
    public static List<Widths> widths(Sketch sketch) {
        List<Variable> inputs = sketch.rule().source().variables().stream()
                .filter(each -> !each.constant() && !sketch.symbols().contains(each))
                .toList();
        List<Widths> possible = TinyWidths.of(sketch.rule()).stream()
                .filter(widths -> bits(sketch.holes(), widths) <= MAX_HOLE_BITS)
                .toList();
        List<Widths> ranked = possible.stream()
                .sorted(Comparator.comparingInt(widths ->
                        Math.max(0, bits(inputs, widths) - 10) / 3 + (bits(sketch.holes(), widths) > 10 ? 2 : 0)))
                .toList();
        List<Widths> chosen = ranked.stream()
                .filter(widths -> widths.largest() <= 6 || ranked.indexOf(widths) < 2)
                .limit(WIDTH_COUNT)
                .toList();
        Widths own = sketch.rule().instanceWidths();
        return chosen.isEmpty() && sketch.holes().isEmpty() && own.largest() <= 64 ? List.of(own) : chosen;
    }

    private static int bits(List<Variable> variables, Widths widths) {
        return variables.stream()
                .flatMap(variable -> variable.type().leaves().stream())
                .mapToInt(type ->
                        type instanceof Type.Ptr ? 0 : widths.resolve(type).bits())
                .sum();
    }

    /** The symbols' values in the rows that have a solution, the least trivial first. */
    public List<long[]> solvable(Widths widths) {
        return rows.stream()
                .filter(row -> row.isSolvable() && row.tester.widths.equals(widths))
                .sorted(Comparator.comparingInt(row -> row.triviality))
                .map(row -> row.values)
                .toList();
    }

    /** A batch of a tester's rows, each drawn in proportion to its weight. */
    List<Row> weightedSample(SketchTester tester, SplittableRandom draws) {
        return rows.stream()
                .filter(row -> row.tester == tester && row.weight > 0)
                .map(row -> Map.entry(row, -Math.log(draws.nextDouble()) / row.weight))
                .sorted(Map.Entry.comparingByValue())
                .limit(Batch.ROWS)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The least trivial solvable rows as concrete pairs, the weightiest first. */
    public Stream<Pair> instances() {
        int least = rows.stream()
                .filter(Row::isSolvable)
                .mapToInt(row -> row.triviality)
                .min()
                .orElse(0);
        return rows.stream()
                .filter(row -> row.isSolvable() && row.triviality == least)
                .sorted(Comparator.comparingDouble(row -> -row.weight))
                .map(row -> sketch.bound(row.tester.widths, row.values, row.tester.fillings(row.solutions[0]))
                        .pair());
    }

    /** A tester whose widest integer has 8 bits, where the table's are narrower. */
    Optional<SketchTester> wider() {
        Widths widest = testers.stream()
                .map(tester -> tester.widths)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        Widths widths = widest.map(
                type -> type.isInteger() ? new Type.Int(type.bits() == widest.largest() ? 8 : type.bits() + 1) : type);
        return widest.largest() >= 8
                        || widths.equals(widest)
                        || sketch.rule().at(widths).isEmpty()
                ? Optional.empty()
                : Optional.of(new SketchTester(sketch, widths, Map.of()));
    }

    /** The instance and the table's weightiest rows, scaled to a tester's widths. */
    List<long[]> scaledTo(SketchTester tester) {
        List<long[]> scaled = new ArrayList<>();
        for (int way = 0; way < 4; way++) {
            scaled.add(next(tester, way, Long.SIZE, List.of(), List.of()));
        }
        List<Row> weighty = rows.stream().filter(row -> row.weight > 0).toList();
        for (int attempt = 0; attempt < 600 && scaled.size() < 2 * Batch.ROWS && !weighty.isEmpty(); attempt++) {
            Row row = weighty.get(random.nextInt(weighty.size()));
            if (row.weight * weighty.size() > random.nextDouble()) {
                int way = random.nextInt(3);
                scaled.add(IntStream.range(0, row.values.length)
                        .mapToLong(i -> {
                            Type type = sketch.symbols().get(i).type();
                            return TinyWidths.scale(
                                    Literal.ofBits(row.tester.widths.resolve(type), BigInteger.valueOf(row.values[i])),
                                    tester.widths.resolve(type),
                                    way);
                        })
                        .toArray());
            }
        }
        return scaled;
    }

    private void sample(SketchTester tester, List<long[]> typical) {
        Set<Long> seen = new HashSet<>();
        List<Row> best = new ArrayList<>();
        List<Row> good = new ArrayList<>();
        int bits = Arrays.stream(tester.symbolBits).sum();
        int target = ENOUGH_GOOD + typical.size();
        for (int step = 0; step < 4 * MAX_ROWS && seen.size() < Math.min(MAX_ROWS, 1L << Math.min(bits, 20)); step++) {
            boolean done = tester.work > (best.size() < HARDLY_ANY ? 3 * WORK : WORK)
                    || (best.size() >= target && seen.size() >= 2 * target);
            if (done) {
                break;
            }
            long[] values =
                    step < typical.size() ? typical.get(step) : next(tester, step - typical.size(), bits, best, good);
            if (seen.add(Evaluator.fingerprint(0, values))) {
                Row row = tester.solve(values);
                row.typical = step < typical.size();
                rows.add(row);
                if (row.isSolvable()) {
                    good.add(row);
                    best.removeIf(other -> other.triviality > row.triviality);
                    if (best.isEmpty() || best.getFirst().triviality == row.triviality) {
                        best.add(row);
                    }
                }
            }
        }
    }

    private long[] next(SketchTester tester, int step, int bits, List<Row> best, List<Row> good) {
        boolean scaled = step < 4 || (step < 40 && bits > 8) || (good.isEmpty() && step % 2 == 0);
        if (!scaled && !good.isEmpty() && bits > 8 && random.nextInt(4) > 0) {
            List<Row> parents = random.nextInt(4) > 0 ? best : good;
            return mutate(parents.get(random.nextInt(parents.size())).values, tester.symbolBits, random);
        }
        long[] values = new long[tester.symbolBits.length];
        for (int i = 0; i < values.length; i++) {
            Variable symbol = sketch.symbols().get(i);
            Literal own = sketch.rule().binding().get(symbol.name());
            values[i] = scaled && own != null
                    ? TinyWidths.scale(own, tester.widths.resolve(symbol.type()), step < 4 ? step : random.nextInt(4))
                    : bits <= 8 || step % 2 == 1
                            ? random.nextLong() >>> (64 - tester.symbolBits[i])
                            : Samples.next(random, tester.symbolBits[i]);
        }
        return scaled && step >= 20 ? mutate(values, tester.symbolBits, random) : values;
    }

    /** Changes one to three values, independently or in step, since many folds hold only along a line. */
    static long[] mutate(long[] parent, int[] bits, SplittableRandom random) {
        long[] values = parent.clone();
        int way = random.nextInt(8);
        long delta = random.nextBoolean() ? random.nextInt(-2, 3) : random.nextLong();
        long bit = 1L << random.nextInt(Arrays.stream(bits).max().orElse(1));
        for (int changes = way < 3 ? 1 : 2 + random.nextInt(3) / 2; changes > 0 && values.length > 0; changes--) {
            int i = random.nextInt(values.length);
            long changed = switch (way) {
                case 0, 3 -> Samples.next(random, bits[i]);
                case 1 -> random.nextLong();
                case 2, 4 ->
                    Samples.near(random, values[random.nextBoolean() ? i : random.nextInt(values.length)], bits[i]);
                case 5 -> values[i] + (random.nextBoolean() ? delta : -delta);
                case 6 -> values[i] ^ bit;
                default ->
                    random.nextInt(3) == 0
                            ? values[i] + random.nextInt(-1, 2)
                            : delta > 0 ? (values[i] << 1) | (values[i] & 1) : values[i] >>> 1;
            };
            values[i] = changed & (-1L >>> (64 - bits[i]));
        }
        return values;
    }

    /** Each widths has a share, wider ones more. In it, a row with more idle instructions than the least counts little. */
    private void weigh() {
        int fewestIdle = Integer.MAX_VALUE;
        for (boolean typical : List.of(true, false)) {
            List<Row> group = rows.stream()
                    .filter(row -> row.isSolvable() && row.typical == typical)
                    .toList();
            int least = group.stream().mapToInt(row -> row.triviality).reduce(fewestIdle, Math::min);
            fewestIdle = least;
            for (Row row : group) {
                row.proper = row.triviality == least;
                row.weight = row.proper ? 1 : TRIVIAL_WEIGHT;
            }
            for (SketchTester tester : testers) {
                List<Row> own =
                        group.stream().filter(row -> row.tester == tester).toList();
                double trivial =
                        own.stream().filter(row -> row.triviality > least).count() * TRIVIAL_WEIGHT;
                double proper =
                        own.stream().filter(row -> row.triviality == least).count();
                double share = tester.widths.largest() - 2.0;
                own.forEach(row -> row.weight = row.triviality == least
                        ? share / proper
                        : row.weight * share * Math.min(1 / Math.max(proper, 1), TRIVIAL_SHARE / trivial));
            }
            double worth = group.stream().anyMatch(row -> row.proper) ? 1 : TRIVIAL_SHARE;
            normalize(group, worth * (typical ? TYPICAL_SHARE : 1 - TYPICAL_SHARE));
        }
        normalize(rows, 1);
    }

    private static void normalize(List<Row> rows, double total) {
        double sum = rows.stream().mapToDouble(row -> row.weight).sum();
        rows.forEach(row -> row.weight = sum == 0 ? 0 : row.weight * total / sum);
    }

    /** The share of the solvable rows that are typical. */
    public double typicalShare() {
        return rows.stream()
                .filter(row -> row.typical)
                .mapToDouble(row -> row.weight)
                .sum();
    }
}
