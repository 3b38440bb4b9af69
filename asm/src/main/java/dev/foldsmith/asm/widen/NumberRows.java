package dev.foldsmith.asm.widen;

import dev.foldsmith.asm.check.Equivalence;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.learn.Operator;
import dev.foldsmith.solve.Samples;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Rows of values for a sketch's symbols, the instance's first, and tests of the sketch with its holes filled on all at once. */
final class NumberRows {
    /** Enough that each count of a 64-bit shift is likely to occur, and few enough to test thousands of fillings. */
    private static final int ROWS = 384;
    /** The states that each row is tested on. The prover's counterexamples make up for what they miss. */
    private static final int STATES = 10;

    /** The tries for a value that a field admits. A sparse encoding, as of a scale, may else keep the parent's. */
    private static final int DRAWS = 64;

    final List<long[]> rows = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private final NumberSketch sketch;
    private final InitialState initial;
    private final Term wrong;
    private final Columns columns;
    private final List<Map<Term, long[]>> states = new ArrayList<>();

    /** The rows in which the target is right, and those in which it is wrong. In the others it cannot be written. */
    record Labels(BitSet good, BitSet bad) {}

    NumberRows(NumberSketch sketch) {
        this.sketch = sketch;
        Equivalence query = new Equivalence(sketch.rule(), false);
        this.initial = query.initial();
        this.wrong = query.wrong();
        this.columns = new Columns(List.of(wrong), ROWS);
        rows.add(sketch.symbols().stream().mapToLong(NumberSketch.Blank::value).toArray());
        while (rows.size() < ROWS) {
            rows.add(mutant(rows.getFirst()));
        }
        Set<Term> constants = new HashSet<>();
        Stream.concat(sketch.symbols().stream(), sketch.holes().stream())
                .forEach(blank -> constants.add(initial.named(blank.name())));
        List<Term> inputs = Terms.variables(List.of(wrong)).stream()
                .filter(variable -> !constants.contains(variable))
                .toList();
        while (states.size() < STATES) {
            Map<Term, long[]> state = new HashMap<>();
            inputs.forEach(input -> state.put(
                    input,
                    rows.stream()
                            .mapToLong(row -> input(Math.min(Long.SIZE, input.width()), row))
                            .toArray()));
            states.add(state);
        }
        for (int i = 0; i < sketch.symbols().size(); i++) {
            int symbol = i;
            columns.set(
                    initial.named(sketch.symbols().get(i).name()),
                    rows.stream().mapToLong(row -> row[symbol]).toArray(),
                    0,
                    ROWS);
        }
    }

    private long input(int width, long[] row) {
        return states.isEmpty()
                ? random.nextLong() >>> -width
                : random.nextInt(3) == 0
                        ? Samples.near(random, row[random.nextInt(row.length)], width)
                        : Samples.next(random, width);
    }

    private long[] mutant(long[] parent) {
        long[] row = parent.clone();
        for (int changes = random.nextBoolean() ? 1 : 2 * row.length; changes > 0; changes--) {
            int i = random.nextInt(row.length);
            Encoding.OfNumber field = sketch.symbols().get(i).field();
            row[i] = LongStream.generate(() -> switch (random.nextInt(6)) {
                        case 0 -> 1L << random.nextInt(field.bits());
                        case 1, 2 -> random.nextInt(-8, Long.SIZE + 1);
                        case 3 -> Samples.near(random, row[random.nextInt(row.length)], Long.SIZE);
                        default -> Samples.next(random, Long.SIZE) >> (random.nextInt(2) * random.nextInt(Long.SIZE));
                    })
                    .limit(DRAWS)
                    .map(field::wrap)
                    .filter(field::admits)
                    .findFirst()
                    .orElse(row[i]);
        }
        return row;
    }

    /** The labels, given each hole's value in each row, unless no more than so many rows are good. */
    Optional<Labels> label(List<long[]> fillings, int toBeat) {
        BitSet good = new BitSet();
        BitSet bad = new BitSet();
        good.set(0, ROWS);
        for (int i = 0; i < fillings.size(); i++) {
            NumberSketch.Blank hole = sketch.holes().get(i);
            long[] column = fillings.get(i);
            columns.set(initial.named(hole.name()), column, 0, ROWS);
            for (int row = 0; row < ROWS; row++) {
                good.set(
                        row,
                        good.get(row)
                                && column[row] != Operator.POISON
                                && hole.field().admits(hole.field().wrap(column[row])));
            }
        }
        for (int state = 0; state < STATES && good.cardinality() > toBeat; state++) {
            states.get(state).forEach((input, column) -> columns.set(input, column, 0, ROWS));
            columns.run(ROWS);
            long[] failed = columns.values(wrong);
            good.stream().filter(row -> failed[row] != 0).forEach(bad::set);
            good.andNot(bad);
        }
        return good.cardinality() > toBeat ? Optional.of(new Labels(good, bad)) : Optional.empty();
    }

    List<long[]> select(BitSet chosen) {
        return chosen.stream().mapToObj(rows::get).collect(Collectors.toCollection(ArrayList::new));
    }
}
