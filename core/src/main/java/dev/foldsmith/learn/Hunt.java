package dev.foldsmith.learn;

import dev.foldsmith.ir.Type;
import dev.foldsmith.learn.Fillings.Choice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The search for one hole's expression, cheapest first. Each candidate is run on a few telling rows, the probes, and only
 * those that fit most of them are scored on the table.
 */
final class Hunt {
    private static final int SCORED_ROWS = 64;
    private static final int PROBE_ROWS = 7;
    /** The costs of the operands of the last operator, for expressions too large to store. */
    private static final int[][] DEEP = {{2, 0}, {0, 2}, {1, 1}, {2, 1}, {1, 2}, {3, 0}, {0, 3}, {2, 2}};

    private static final int DEEP_CANDIDATES = 1_500_000;

    private final Fillings fillings;
    private final Table table;
    private final Grammar grammar;
    private final Batch instance;
    private final IdentityHashMap<Operator, Operator.Meaning[]> meanings = new IdentityHashMap<>();
    private final Choice earlier;
    private final long[] reported;
    private final int hole;
    private final Type type;
    private final List<Goal> goals = new ArrayList<>();
    private final List<Goal> probes = new ArrayList<>();
    private final List<Choice> best = new ArrayList<>();
    private final Map<Expr, int[]> flattened = new HashMap<>();
    private final boolean[][] probeAllows;
    private double total;

    /** Rows with the values that the next hole may take in each. */
    private record Goal(Batch batch, List<BitSet> allowed, List<Row> rows) {}

    Hunt(Fillings fillings, Choice earlier, long[] reported) {
        this.fillings = fillings;
        this.table = fillings.table;
        this.grammar = fillings.grammar;
        this.instance = fillings.instance;
        this.earlier = earlier;
        this.reported = reported;
        this.hole = earlier.exprs().size();
        this.type = table.sketch.holes().get(hole).type();
        SplittableRandom random = new SplittableRandom(4);
        for (Trial trial : table.trials) {
            Map<Row, Double> order = new HashMap<>();
            List<Row> rows = table.rows.stream()
                    .filter(row -> row.trial == trial && row.weight > 0)
                    .toList();
            rows.forEach(row -> order.put(row, -Math.log(random.nextDouble()) / row.weight));
            Goal all = goal(
                    rows.stream()
                            .sorted(Comparator.comparing(order::get))
                            .limit(SCORED_ROWS)
                            .toList(),
                    trial);
            List<Row> telling = IntStream.range(0, all.rows().size())
                    .filter(i -> !all.allowed().get(i).isEmpty())
                    .boxed()
                    .sorted(Comparator.comparingDouble(
                            i -> (i + 4) * Math.sqrt(all.allowed().get(i).cardinality())))
                    .limit((long) PROBE_ROWS * 3 / table.trials.size())
                    .map(all.rows()::get)
                    .toList();
            if (!telling.isEmpty()) {
                goals.add(all);
                probes.add(goal(telling, trial));
            }
            total += all.rows().stream().mapToDouble(row -> row.weight).sum();
        }
        probeAllows = probes.reversed().stream()
                .flatMap(goal -> goal.allowed().stream())
                .map(allowed -> {
                    boolean[] flags = new boolean[Math.max(257, allowed.length() + 1)];
                    allowed.stream().forEach(value -> flags[value + 1] = true);
                    return flags;
                })
                .toArray(boolean[][]::new);
    }

    private Goal goal(List<Row> rows, Trial trial) {
        Batch batch = new Batch(
                table.sketch.symbols(),
                trial.widths,
                rows.stream().map(row -> row.values).toList(),
                Batch.Standing.GOOD,
                0);
        int shift = Arrays.stream(trial.holeBits, 0, hole).sum();
        List<BitSet> allowed = new ArrayList<>();
        for (Row row : rows) {
            long prefix = 0;
            for (int i = hole - 1; i >= 0; i--) {
                long value = batch.column(earlier.exprs().get(i))[allowed.size()];
                prefix = value == Operator.POISON || prefix < 0 ? -1 : (prefix << trial.holeBits[i]) | value;
            }
            BitSet values = new BitSet();
            for (int solution : row.solutions) {
                if ((solution & ((1 << shift) - 1)) == prefix) {
                    values.set((solution >>> shift) & ((1 << trial.holeBits[hole]) - 1));
                }
            }
            allowed.add(values);
        }
        return new Goal(batch, allowed, rows);
    }

    List<Choice> run() {
        if (probes.isEmpty()) {
            return best;
        }
        Bank bank = new Bank(
                grammar,
                Stream.concat(probes.stream().map(Goal::batch), Stream.of(instance))
                        .toList(),
                earlier.exprs());
        for (int cost = 0; cost <= 2 && mayWin(cost); cost++) {
            bank.level(cost).forEach(this::offer);
        }
        List<Choice> plainest = best.stream().limit(1).toList();
        if (mayWin(3)) {
            fillings.boundaries.forEach(bank::suggest);
            bank.suggested.forEach(this::offer);
            bank.level(3).forEach(this::offer);
        }
        if (mayWin(4)) {
            Stream.concat(bank.level(3).stream(), bank.suggested.stream())
                    .forEach(operand -> grammar.unary.stream()
                            .filter(unary -> unary.takes(operand)
                                    && unary.operator().type().equals(type))
                            .forEach(unary -> offer(unary, operand)));
            combine(bank.suggested, bank.level(0));
            combine(bank.level(0), bank.suggested);
        }
        for (int[] costs : DEEP) {
            if (mayWin(costs[0] + costs[1] + 2)) {
                combine(bank.level(costs[0]), bank.level(costs[1]));
            }
        }
        // A plain expression that explains less may still have a far shorter precondition.
        return Stream.concat(best.stream().limit(Fillings.KEPT - 1), plainest.stream())
                .distinct()
                .toList();
    }

    private boolean mayWin(int cost) {
        return cost <= fillings.maxCost
                && (best.isEmpty()
                        || earlier.score() - Fillings.COST * cost
                                > best.getFirst().score() + (cost > 3 ? 0.03 : 0));
    }

    /** An expression's values on the probes, with -1 for poison. */
    private int[] probed(Expr expr) {
        return flattened.computeIfAbsent(expr, _ -> {
            int[] values = new int[probeAllows.length];
            int at = 0;
            for (Goal probe : probes.reversed()) {
                for (long value : probe.batch().column(expr)) {
                    values[at++] = value == Operator.POISON ? -1 : (int) value;
                }
            }
            return values;
        });
    }

    private int allowedMisses() {
        double reached = best.isEmpty() ? 0 : best.getFirst().coverage() / earlier.coverage();
        return (int) (probeAllows.length * Math.min(0.85, 1.1 - reached));
    }

    private void offer(Expr expr) {
        if (expr.type.equals(type)) {
            int[] values = probed(expr);
            int misses = 0;
            for (int row = 0; row < values.length; row++) {
                misses += probeAllows[row][values[row] + 1] ? 0 : 1;
            }
            if (misses <= allowedMisses() + (expr.cost <= 1 ? values.length : 0)) {
                score(expr);
            }
        }
    }

    private Operator.Meaning[] meanings(Operator operator) {
        return meanings.computeIfAbsent(
                operator,
                _ -> probes.reversed().stream()
                        .flatMap(probe ->
                                Collections.nCopies(
                                        probe.rows().size(), probe.batch().meaning(operator))
                                        .stream())
                        .toArray(Operator.Meaning[]::new));
    }

    private void offer(Grammar.Unary unary, Expr operand) {
        int[] left = probed(unary.left() == null ? operand : unary.left());
        int[] right = unary.right() != null
                ? probed(unary.right())
                : unary.left() != null ? probed(operand) : new int[left.length];
        if (passes(meanings(unary.operator()), left, right, allowedMisses())) {
            score(unary.of(operand));
        }
    }

    private void combine(List<Expr> allLefts, List<Expr> allRights) {
        List<Expr> lefts =
                allLefts.stream().filter(expr -> expr.type.equals(type)).toList();
        List<Expr> rights =
                allRights.stream().filter(expr -> expr.type.equals(type)).toList();
        int[][] rightValues = rights.stream().map(this::probed).toArray(int[][]::new);
        long candidates = 0;
        for (Operator operator : grammar.binary) {
            Operator.Meaning[] meaning = meanings(operator);
            for (int i = 0;
                    i < lefts.size() && operator.type().equals(type) && candidates < DEEP_CANDIDATES;
                    i++, candidates += rights.size()) {
                int[] left = probed(lefts.get(i));
                int misses = allowedMisses();
                for (int j = 0; j < rightValues.length; j++) {
                    if (Bank.isWorthwhile(operator, lefts.get(i), rights.get(j))
                            && passes(meaning, left, rightValues[j], misses)) {
                        score(Expr.of(operator, 2, lefts.get(i), rights.get(j)));
                    }
                }
            }
        }
    }

    /** A candidate must hit early on, as any good one does. */
    private boolean passes(Operator.Meaning[] meaning, int[] left, int[] right, int allowed) {
        int misses = 0;
        for (int row = 0; row < left.length; row++) {
            short[] results = meaning[row].table;
            int value = (left[row] | right[row]) < 0 || results.length == 0
                    ? -1
                    : results[left[row] | (right[row] << meaning[row].firstBits)];
            if (!probeAllows[row][value + 1] && (++misses > allowed || (misses > 5 && misses > row))) {
                return false;
            }
        }
        return true;
    }

    private void score(Expr expr) {
        long own = instance.compute(expr)[0];
        if (own == Operator.POISON || (own != reported[hole] && !fillings.maySuitInstance(filled(own)))) {
            return;
        }
        double covered = 0;
        for (Goal goal : goals) {
            long[] values = goal.batch().compute(expr);
            for (int row = 0; row < values.length; row++) {
                covered += values[row] != Operator.POISON
                                && goal.allowed().get(row).get((int) values[row])
                        ? goal.rows().get(row).weight
                        : 0;
            }
        }
        Choice choice = new Choice(
                Stream.concat(earlier.exprs().stream(), Stream.of(expr)).toList(), covered / total);
        boolean competitive = covered > 0
                && (best.size() < Fillings.KEPT
                        || choice.score() > best.getLast().score());
        competitive &= best.stream()
                .noneMatch(other -> other.coverage() == choice.coverage() && other.score() >= choice.score());
        if (competitive && (own == reported[hole] || fillings.suitsInstance(filled(own)))) {
            best.add(choice);
            best.sort(Comparator.comparingDouble(Choice::score).reversed());
            best.subList(Math.min(Fillings.KEPT, best.size()), best.size()).clear();
        }
    }

    /** The instance's holes: as chosen so far, this value, then as reported. */
    private List<Long> filled(long own) {
        return IntStream.range(0, reported.length)
                .mapToObj(i -> i < hole ? instance.column(earlier.exprs().get(i))[0] : i == hole ? own : reported[i])
                .toList();
    }
}
