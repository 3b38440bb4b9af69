package dev.foldsmith.learn;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.RuleProver;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.OperandParser;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Completes a sketch: expressions for its holes, a precondition for them, then proofs, whose counterexamples are new rows. */
public final class Learner {
    private static final int MAX_COUNTEREXAMPLES = 10;
    private static final int GOOD_BLOCKS = 2;
    private static final int BAD_BLOCKS = 4;
    private static final long WIDER_WORK = 4_000_000;
    private static final double WIDER_SHARE = 0.3;
    private static final double NEARLY_ALL = 0.93;
    private static final double FILLING_COST = 0.01;

    private final Table table;
    private final Sketch sketch;
    private final RuleProver prover;
    private final LongSupplier remainingMillis;
    private final Grammar grammar;
    private final List<Expr> boundaries;
    private final List<Batch> required = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(5);

    /**
     * A proved rule over the sketch's variables.
     *
     * @param coverage the share of the table's solvable rows that it covers
     * @param price what its length counts against that
     */
    public record Learned(Rule rule, double coverage, double price) {}

    /** The rule must keep the given rows. Where there are none, it must keep the instance. */
    public Learner(Table table, Map<Widths, List<long[]>> kept, RuleProver prover, LongSupplier remainingMillis) {
        this.table = table;
        this.sketch = table.sketch;
        this.prover = prover;
        this.remainingMillis = remainingMillis;
        this.grammar = new Grammar(sketch);
        this.boundaries = Boundaries.of(sketch);
        kept.forEach((widths, rows) ->
                required.addAll(Batch.split(sketch.symbols(), widths, rows, Batch.Standing.REQUIRED, 0)));
        if (required.isEmpty()) {
            required.add(new Batch(
                    sketch.symbols(),
                    columnWidths(),
                    List.of(instanceValues(sketch.symbols())),
                    Batch.Standing.REQUIRED,
                    0));
        }
    }

    /** The instance's widths, scaled down where they are more than a column holds. */
    private Widths columnWidths() {
        Widths own = sketch.rule().instanceWidths();
        int divisor = Math.ceilDiv(Math.max(1, own.largest()), 64);
        return own.map(type -> type.isInteger() ? new Type.Int(Math.max(1, type.bits() / divisor)) : type);
    }

    private long[] instanceValues(List<Variable> constants) {
        Widths widths = columnWidths();
        return widths.equals(sketch.rule().instanceWidths())
                ? sketch.instanceValues(constants)
                : constants.stream()
                        .mapToLong(each -> TinyWidths.scale(
                                requireNonNull(sketch.rule().binding().get(each.name())),
                                widths.resolve(each.type()),
                                0))
                        .toArray();
    }

    /** The best rule whose coverage less its price is above the floor. With a floor to fall back on, only plain ones are sought. */
    public Optional<Learned> learn(double floor) {
        boolean plain = floor > Double.NEGATIVE_INFINITY;
        Learned best = null;
        double bar = floor;
        for (Fillings.Choice choice : new Fillings(
                        table, grammar, boundaries, required.getFirst(), this::fitsInstance, plain ? 4 : 6)
                .find(instanceValues(sketch.holes()))) {
            if (choice.score() > bar + (best == null ? -0.05 : 0.08) && remainingMillis.getAsLong() > 0) {
                Optional<Learned> learned = precondition(choice.exprs(), bar, plain);
                best = learned.orElse(best);
                bar = best == null ? bar : best.coverage() - best.price();
            }
        }
        return Optional.ofNullable(best);
    }

    private boolean fitsInstance(long[] fillings) {
        return new BuiltinVerifier()
                .verify(sketch.bound(columnWidths(), instanceValues(sketch.symbols()), fillings), Effort.of(20), false)
                .holds();
    }

    private Optional<Learned> precondition(List<Expr> fillings, double floor, boolean plain) {
        Cover cover = new Cover(labelled(fillings));
        double price =
                FILLING_COST * fillings.stream().mapToInt(expr -> expr.cost).sum();
        double possible = cover.blocks().stream()
                .mapToDouble(block -> block.weight * block.size)
                .sum();
        Atoms atoms = null;
        boolean thorough = false;
        for (int round = 0;
                round < MAX_COUNTEREXAMPLES && remainingMillis.getAsLong() > 0 && possible - price > floor;
                round++) {
            Optional<Cover.Solution> solution = cover.solve();
            if (solution.isEmpty() || (round > 0 && round % 3 == 0)) {
                atoms = atoms(cover, fillings);
                thorough = false;
                cover.gather(atoms, true);
                solution = cover.solve();
            }
            if (!thorough
                    && !plain
                    && solution.filter(found -> found.score() + 0.09 > NEARLY_ALL * possible)
                            .isEmpty()) {
                atoms = round == 0 && atoms != null ? atoms : atoms(cover, fillings);
                thorough = true;
                cover.gather(atoms, false);
                solution = cover.solve();
                for (int i = 0; i < 2 && solution.isPresent() && solution.get().coverage() < 0.8 * possible; i++) {
                    Cover.Solution wider = cover.widened(solution.get(), atoms);
                    i = wider == solution.get() ? 2 : i;
                    solution = Optional.of(wider);
                }
            }
            if (solution.isEmpty() || solution.get().score() - price <= floor) {
                break;
            }
            Rule rule = sketch.filled(
                    fillings.stream().map(Expr::value).toList(),
                    solution.get().conditions().stream()
                            .map(each -> each.expr.value())
                            .toList());
            RuleProver.Attempt attempt = check(rule);
            if (attempt.verdict().holds()) {
                return Optional.of(new Learned(
                        rule,
                        solution.get().coverage(),
                        solution.get().coverage() - solution.get().score() + price));
            } else if (attempt.verdict().kind() != Verdict.Kind.INVALID
                    || attempt.widths().largest() > 64) {
                break;
            }
            cover.exclude(around(attempt, fillings, solution.get()));
        }
        return Optional.empty();
    }

    private Atoms atoms(Cover cover, List<Expr> fillings) {
        Bank bank = new Bank(grammar, List.copyOf(cover.blocks()), fillings);
        bank.level(2);
        fillings.forEach(bank::suggest);
        boundaries.forEach(bank::suggest);
        return new Atoms(
                cover.blocks(),
                bank,
                sketch.symbols().stream()
                        .filter(symbol -> !symbol.constant())
                        .map(Expr::leaf)
                        .toList());
    }

    /** The table's rows as blocks, good where the fillings are right for them and bad where not. */
    private List<Batch> labelled(List<Expr> fillings) {
        List<Batch> blocks = new ArrayList<>(required);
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
                List<long[]> some = sample(all, weight * all.size() < 0.06 ? 1 : GOOD_BLOCKS);
                blocks.addAll(Batch.split(
                        sketch.symbols(), trial.widths, some, Batch.Standing.GOOD, weight * all.size() / some.size()));
            });
            blocks.addAll(Batch.split(sketch.symbols(), trial.widths, sample(bad, BAD_BLOCKS), Batch.Standing.BAD, 0));
        }
        return table.wider()
                .map(trial -> withWiderRows(blocks, trial, fillings))
                .orElse(blocks);
    }

    /**
     * With the holes filled, rows at a larger width are cheap. They take part of the weight from the tiny ones, among
     * which conditions hold by coincidence.
     */
    private List<Batch> withWiderRows(List<Batch> tiny, Trial trial, List<Expr> fillings) {
        List<long[]> seeds = table.scaledTo(trial);
        Set<Long> seen = new HashSet<>();
        TreeMap<Integer, List<long[]>> good = new TreeMap<>();
        List<long[]> bad = new ArrayList<>();
        long limit = trial.work + WIDER_WORK;
        for (int generation = 0; generation < 8 && trial.work < limit; generation++) {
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
                good.isEmpty() ? List.of() : sample(good.firstEntry().getValue(), GOOD_BLOCKS);
        double share = WIDER_SHARE * Math.min(1, proper.size() / 16.0);
        double total =
                tiny.stream().mapToDouble(block -> block.weight * block.size).sum();
        List<Batch> blocks = new ArrayList<>(
                tiny.stream().map(block -> block.weighing(1 - share)).toList());
        blocks.addAll(Batch.split(
                sketch.symbols(),
                trial.widths,
                proper,
                Batch.Standing.GOOD,
                share * total / Math.max(1, proper.size())));
        blocks.addAll(Batch.split(sketch.symbols(), trial.widths, sample(bad, BAD_BLOCKS), Batch.Standing.BAD, 0));
        return blocks;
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

    private static List<long[]> sample(List<long[]> rows, int blocks) {
        int count = Math.min(rows.size(), blocks * Batch.ROWS);
        return IntStream.range(0, count)
                .mapToObj(i -> rows.get((int) ((long) i * rows.size() / count)))
                .toList();
    }

    /** Each row's values of the expressions. */
    private List<long[]> fill(Widths widths, List<long[]> rows, List<Expr> exprs) {
        List<long[]> filled = new ArrayList<>();
        for (Batch block : Batch.split(sketch.symbols(), widths, rows, Batch.Standing.GOOD, 0)) {
            long[][] columns = exprs.stream().map(block::column).toArray(long[][]::new);
            for (int row = 0; row < block.size; row++) {
                long[] values = new long[columns.length];
                for (int i = 0; i < values.length; i++) {
                    values[i] = columns[i][row];
                }
                filled.add(values);
            }
        }
        return filled;
    }

    /** The first refutation at a table's widths or at twice the widest of them, else the verdict at the instance's. */
    private RuleProver.Attempt check(Rule rule) {
        List<Widths> small = new ArrayList<>(
                table.trials.stream().map(trial -> trial.widths).sorted().toList());
        small.add(small.getFirst().map(type -> type.isFloat() ? type : new Type.Int(Math.min(64, 2 * type.bits()))));
        for (Widths widths : small) {
            Optional<Verdict> refuted = TinyWidths.claim(rule, widths)
                    .map(claim -> prover.verify(claim, Effort.of(0), false))
                    .filter(verdict -> verdict.kind() == Verdict.Kind.INVALID);
            if (refuted.isPresent()) {
                return new RuleProver.Attempt(widths, refuted.get());
            }
        }
        // The tidy form is what the verifier will be asked about, but a counterexample needs the sketch's own names.
        RuleProver.Attempt tidy = prover.proveOrReduce(rule.changed(rule.claim()), remainingMillis.getAsLong());
        return tidy.verdict().kind() == Verdict.Kind.INVALID
                ? prover.proveOrReduce(rule, remainingMillis.getAsLong())
                : tidy;
    }

    /** The counterexample's constants, and those near them that also pass the precondition and fail. */
    private Batch around(RuleProver.Attempt attempt, List<Expr> fillings, Cover.Solution solution) {
        Widths widths = attempt.widths();
        Map<String, Literal> values = new HashMap<>();
        for (Variable variable : sketch.rule().source().variables()) {
            String text = attempt.verdict().counterexample().get("%" + variable.name());
            if (text != null
                    && variable.type() instanceof Type.Var
                    && new OperandParser(new Cursor(Lexer.tokens(text, 0)), Declarations.of(""))
                                    .value(widths.resolve(variable.type()))
                            instanceof Literal literal) {
                values.put(variable.name(), literal);
            }
        }
        Trial trial = new Trial(sketch, widths, values);
        List<long[]> bad = new ArrayList<>();
        bad.add(sketch.symbols().stream()
                .mapToLong(symbol -> values.containsKey(symbol.name())
                        ? values.get(symbol.name()).bits().longValue()
                        : 0)
                .toArray());
        List<Expr> conditions =
                solution.conditions().stream().map(condition -> condition.expr).toList();
        for (int generation = 0; generation < 8 && bad.size() < Batch.ROWS && trial.work < 3_000_000; generation++) {
            List<long[]> near = Stream.generate(
                            () -> Table.mutate(bad.get(random.nextInt(bad.size())), trial.symbolBits, random))
                    .limit(Batch.ROWS)
                    .toList();
            List<long[]> passed = fill(widths, near, conditions);
            List<long[]> filled = fill(widths, near, fillings);
            for (int i = 0; i < near.size() && bad.size() < Batch.ROWS && trial.work < 3_000_000; i++) {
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
