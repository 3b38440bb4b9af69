package dev.foldsmith.learn;

import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Rows of one widths, with the values that a hole may take in each once the earlier holes are filled. */
final class HoleGoal extends Evaluator {
    final List<BitSet> allowed = new ArrayList<>();
    private final SketchTester tester;
    private final List<Row> sample;
    private final List<Expr> earlier;

    HoleGoal(List<Variable> symbols, SketchTester tester, List<Row> sample, List<Expr> earlier) {
        super(symbols, tester.widths, sample.stream().map(row -> row.values).toList());
        this.tester = tester;
        this.sample = sample;
        this.earlier = earlier;
        int hole = earlier.size();
        int shift = Arrays.stream(tester.holeBits, 0, hole).sum();
        for (Row row : sample) {
            int prefix = tester.solution(row(allowed.size(), earlier));
            BitSet values = new BitSet();
            for (int solution : row.solutions) {
                if ((solution & ((1 << shift) - 1)) == prefix) {
                    values.set((solution >>> shift) & ((1 << tester.holeBits[hole]) - 1));
                }
            }
            allowed.add(values);
        }
    }

    /** The rows that refute most expressions: those that come early and allow few values, but some. */
    HoleGoal mostTelling(int count) {
        List<Row> telling = IntStream.range(0, sample.size())
                .filter(i -> !allowed.get(i).isEmpty())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> (i + Tuning.PROBE_RANK_OFFSET)
                        * Math.sqrt(allowed.get(i).cardinality())))
                .limit(count)
                .map(sample::get)
                .toList();
        return new HoleGoal(variables, tester, telling, earlier);
    }

    /** Adds up the weight of the rows in which an expression has an allowed value. */
    double covered(Expr expr, double before) {
        long[] values = compute(expr);
        double covered = before;
        for (int row = 0; row < values.length; row++) {
            if (values[row] != Operator.POISON && allowed.get(row).get((int) values[row])) {
                covered += sample.get(row).weight;
            }
        }
        return covered;
    }
}
