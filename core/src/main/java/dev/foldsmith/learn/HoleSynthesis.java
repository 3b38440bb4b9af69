package dev.foldsmith.learn;

import dev.foldsmith.ir.Type;
import dev.foldsmith.learn.BeamSearch.Choice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Enumerative synthesis of one hole's expression from a table, smallest first and for as long as a larger one could
 * still win. The small sizes come from an {@link Enumerator}. The larger ones are one more operator on those, and are
 * never stored. Only a candidate that passes the {@link Probes} is scored, by the weight of the rows that it explains.
 */
final class HoleSynthesis {
    /** The sizes of the operands under the last operator, in the order of their sum. */
    private static final int[][] OPERAND_SIZES = {{2, 0}, {0, 2}, {1, 1}, {2, 1}, {1, 2}, {3, 0}, {0, 3}, {2, 2}};

    private final BeamSearch beam;
    private final Choice earlier;
    private final Type type;
    private final List<HoleGoal> goals = new ArrayList<>();
    private final Probes probes;
    private final Enumerator enumerator;
    private final List<Choice> best = new ArrayList<>();
    private double totalWeight;

    HoleSynthesis(BeamSearch beam, Table table, Choice earlier) {
        this.beam = beam;
        this.earlier = earlier;
        this.type = table.sketch.holes().get(earlier.exprs().size()).type();
        List<HoleGoal> telling = new ArrayList<>();
        SplittableRandom random = new SplittableRandom(4);
        for (SketchTester tester : table.testers) {
            List<Row> sample = table.weightedSample(tester, random);
            HoleGoal goal = new HoleGoal(table.sketch.symbols(), tester, sample, earlier.exprs());
            if (!goal.allowed.stream().allMatch(BitSet::isEmpty)) {
                goals.add(goal);
                telling.add(goal.mostTelling(Tuning.PROBES / table.testers.size()));
            }
            totalWeight += sample.stream().mapToDouble(row -> row.weight).sum();
        }
        this.probes = new Probes(telling.reversed(), type);
        this.enumerator = new Enumerator(
                beam.grammar,
                beam.oddness,
                Stream.concat(telling.stream(), Stream.of(beam.instance)).toList());
    }

    /** The best ways to extend the earlier choice. */
    List<Choice> run() {
        if (goals.isEmpty()) {
            return best;
        }
        enumerator.reuse(earlier.exprs());
        for (int size = 0; size < Tuning.KEPT_SIZE && mayWin(size); size++) {
            enumerator.level(size).forEach(this::offer);
        }
        List<Choice> plainest = best.stream().limit(1).toList();
        if (mayWin(Tuning.KEPT_SIZE)) {
            beam.boundaries.forEach(enumerator::suggest);
            enumerator.suggested.forEach(this::offer);
            enumerator.level(Tuning.KEPT_SIZE).forEach(this::offer);
        }
        if (mayWin(Tuning.KEPT_SIZE + 1)) {
            enumerator.level(Tuning.KEPT_SIZE).forEach(this::applyUnary);
            enumerator.suggested.forEach(this::applyUnary);
            combine(enumerator.suggested, enumerator.level(0));
            combine(enumerator.level(0), enumerator.suggested);
        }
        for (int[] sizes : OPERAND_SIZES) {
            if (mayWin(sizes[0] + sizes[1] + beam.grammar.binarySize)) {
                combine(enumerator.level(sizes[0]), enumerator.level(sizes[1]));
            }
        }
        // A plain expression that explains less may still have a far shorter precondition.
        return Stream.concat(best.stream().limit(Tuning.BEAM_WIDTH - 1), plainest.stream())
                .distinct()
                .toList();
    }

    private boolean mayWin(int size) {
        double bound = earlier.score() - Tuning.PER_FILLING_SIZE * size;
        return size <= beam.maxSize
                && (best.isEmpty()
                        || bound
                                > best.getFirst().score()
                                        + (size
                                                        > Math.max(
                                                                Tuning.KEPT_SIZE,
                                                                best.getFirst()
                                                                        .exprs()
                                                                        .getLast()
                                                                        .cost)
                                                ? Tuning.LARGE_GAIN
                                                : 0));
    }

    private int allowedMisses() {
        double reached = best.isEmpty() ? 0 : best.getFirst().coverage() / earlier.coverage();
        return (int) (probes.count() * Math.min(Tuning.MAX_MISSES, 1 + Tuning.MISS_SLACK - reached));
    }

    /** The smallest expressions are few, so all are scored. */
    private void offer(Expr expr) {
        if (expr.type.equals(type) && (expr.cost <= 1 || probes.misses(expr) <= allowedMisses())) {
            score(expr);
        }
    }

    private void applyUnary(Expr operand) {
        int[] none = new int[probes.count()];
        for (Grammar.Unary unary : beam.grammar.unary) {
            if (unary.operator().type().equals(type) && beam.grammar.admits(unary, operand)) {
                Expr expr = unary.of(operand);
                int[] right = expr.operands.size() == 1 ? none : probes.values(expr.operands.getLast());
                int[] left = probes.values(expr.operands.getFirst());
                if (probes.passes(probes.meanings(unary.operator()), left, right, allowedMisses())) {
                    scoreUnpriced(expr);
                }
            }
        }
    }

    private void combine(List<Expr> allLefts, List<Expr> allRights) {
        List<Expr> lefts =
                allLefts.stream().filter(expr -> expr.type.equals(type)).toList();
        List<Expr> rights =
                allRights.stream().filter(expr -> expr.type.equals(type)).toList();
        int[][] rightValues = rights.stream().map(probes::values).toArray(int[][]::new);
        long combinations = 0;
        for (Operator operator : beam.grammar.binary) {
            Operator.Meaning[] meaning = probes.meanings(operator);
            for (int i = 0;
                    i < lefts.size() && operator.type().equals(type) && combinations < Tuning.MAX_COMBINATIONS;
                    i++, combinations += rights.size()) {
                int[] left = probes.values(lefts.get(i));
                int misses = allowedMisses();
                for (int j = 0; j < rightValues.length; j++) {
                    if (beam.grammar.admits(operator, lefts.get(i), rights.get(j))
                            && probes.passes(meaning, left, rightValues[j], misses)) {
                        scoreUnpriced(Expr.of(operator, beam.grammar.binarySize, lefts.get(i), rights.get(j)));
                    }
                }
            }
        }
    }

    /** For an expression that did not pass through the enumerator. */
    private void scoreUnpriced(Expr expr) {
        int cost = beam.oddness.of(expr);
        score(cost == expr.cost ? expr : expr.costing(cost));
    }

    private void score(Expr expr) {
        List<Expr> exprs =
                Stream.concat(earlier.exprs().stream(), Stream.of(expr)).toList();
        if (!beam.maySuitInstance(exprs)) {
            return;
        }
        double covered = 0;
        for (HoleGoal goal : goals) {
            covered = goal.covered(expr, covered);
        }
        Choice choice = new Choice(exprs, covered / totalWeight);
        boolean competitive = covered > 0
                && (best.size() < Tuning.BEAM_WIDTH
                        || choice.score() > best.getLast().score())
                && best.stream()
                        .noneMatch(other -> other.coverage() == choice.coverage() && other.score() >= choice.score());
        if (competitive && beam.suitsInstance(exprs)) {
            best.add(choice);
            BeamSearch.narrow(best);
        }
    }
}
