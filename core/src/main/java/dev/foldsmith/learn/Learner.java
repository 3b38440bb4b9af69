package dev.foldsmith.learn;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.EveryWidth;
import dev.foldsmith.proof.Reduction;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Completes a sketch by counterexample-guided synthesis. {@link BeamSearch} fills its holes, {@link Labelling} sorts rows
 * into those that the fillings get right and wrong, and {@link Cover} chooses {@link Atoms} that tell them apart. Where the
 * prover refutes the rule, the counterexample gives more bad rows, and the cover is chosen again.
 */
public final class Learner {

    private final Table table;
    private final Sketch sketch;
    private final Prover prover;
    private final Grammar grammar;
    private final Oddness oddness;

    /** Whether a plain rule is sought, in the place of a contrived one. */
    private final boolean strict;

    private final List<Expr> boundaries;
    private final List<Batch> required = new ArrayList<>();

    /**
     * A proved rule over the sketch's variables.
     *
     * @param coverage the share of the table's solvable rows that it covers
     * @param price what its length counts against that
     * @param odd whether it reads like an accident of the table
     * @param patchwork whether its conditions are long, or many and not all simple, and still miss cases
     * @param cases the table's rows that it covers at the widths where those are most, idle ones aside
     */
    public record Learned(
            Rule rule, double coverage, double price, boolean odd, boolean patchwork, List<long[]> cases) {
        boolean isContrived() {
            return odd || patchwork;
        }
    }

    /** The rule must keep the given rows. Where there are none, it must keep the instance. */
    public Learner(Table table, Map<Widths, List<long[]>> kept, Prover prover) {
        this(table, kept, prover, false);
    }

    private Learner(Table table, Map<Widths, List<long[]>> kept, Prover prover, boolean strict) {
        this.strict = strict;
        this.table = table;
        this.sketch = table.sketch;
        this.prover = prover;

        this.grammar = new ConstantGrammar(sketch);
        this.oddness = new Oddness(sketch.rule().pair().instructions(), strictness());
        this.boundaries = Boundaries.of(sketch);
        kept.forEach((widths, rows) ->
                required.addAll(Batch.split(sketch.symbols(), widths, rows, Batch.Standing.REQUIRED, 0)));
        if (required.isEmpty()) {
            List<long[]> instance = List.of(instanceValues(sketch.symbols()));
            required.add(new Batch(sketch.symbols(), columnWidths(), instance, Batch.Standing.REQUIRED, 0));
        }
    }

    /** For a rule that is contrived, one that is not and covers enough of the same table. */
    public static Optional<Learned> plainInPlaceOf(
            Learned rule, Table table, Map<Widths, List<long[]>> kept, Prover prover) {
        return rule.isContrived()
                ? new Learner(table, kept, prover, true).shortest(Tuning.PLAIN_SHARE * rule.coverage())
                : Optional.empty();
    }

    private int strictness() {
        return strict ? Tuning.STRICTNESS : 1;
    }

    /** The rule with the shortest fillings that covers this share, and is not contrived. */
    private Optional<Learned> shortest(double share) {
        return Stream.of(0, Tuning.MAX_SIZE)
                .flatMap(size -> choices(size).stream().sorted(Comparator.comparingInt(BeamSearch.Choice::size)))
                .filter(choice -> choice.coverage() >= share)
                .flatMap(choice -> precondition(choice.exprs(), 0, true).stream())
                .filter(plain -> !plain.isContrived() && plain.coverage() >= share)
                .findFirst();
    }

    private List<BeamSearch.Choice> choices(int maxSize) {
        return new BeamSearch(
                        grammar,
                        oddness,
                        boundaries,
                        required.getFirst(),
                        instanceValues(sketch.holes()),
                        this::fitsInstance,
                        maxSize)
                .find(table);
    }

    /** The instance's widths, scaled down where they are more than a column holds. */
    private Widths columnWidths() {
        Widths own = sketch.rule().instanceWidths();
        int divisor = Math.ceilDiv(Math.max(1, own.largest()), Long.SIZE);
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
        for (BeamSearch.Choice choice : choices(plain ? Tuning.PLAIN_SIZE : Tuning.MAX_SIZE)) {
            if (choice.score() > bar + (best == null ? -Tuning.SAMPLING_SLACK : Tuning.LIKELY_PRICE)) {
                double toBeat = bar;
                best = Deadline.current()
                        .run(() -> precondition(choice.exprs(), toBeat, plain))
                        .flatMap(learned -> learned)
                        .orElse(best);
                bar = best == null ? bar : best.coverage() - best.price();
            }
        }
        return Optional.ofNullable(best);
    }

    private boolean fitsInstance(long[] fillings) {
        return prover.verify(
                        sketch.bound(columnWidths(), instanceValues(sketch.symbols()), fillings), Effort.GLANCE, false)
                .holds();
    }

    private Optional<Learned> precondition(List<Expr> fillings, double floor, boolean plain) {
        Labelling labelling = new Labelling(table, fillings);
        List<Batch> batches =
                Stream.concat(required.stream(), labelling.ofTable().stream()).toList();
        Cover cover = new Cover(batches, Tuning.PATCHWORK * strictness());
        double price = Tuning.PER_SIZE * fillings.stream().mapToInt(Expr::cost).sum();
        double possible = Batch.totalWeight(batches);
        for (int round = 0; round < Tuning.MAX_COUNTEREXAMPLES && possible - price > floor; round++) {
            // The conditions pooled so far often answer a counterexample too.
            Optional<Cover.Solution> pooled =
                    round % Tuning.POOL_LIFETIME == 0 && round > 0 ? Optional.empty() : cover.solve();
            Cover.Solution solution = pooled.or(() -> solveAfresh(
                            cover, fillings, plain ? Double.NEGATIVE_INFINITY : Tuning.GOOD_ENOUGH * possible))
                    .orElse(null);
            if (solution == null || solution.score() - price <= floor) {
                break;
            }
            List<Expr> conditions = solution.conditions().stream()
                    .map(condition -> condition.expr)
                    .toList();
            Rule rule = sketch.filled(Expr.values(fillings), Expr.values(conditions));
            Reduction.Attempt attempt = check(rule);
            if (attempt.verdict().holds()) {
                Rule plainest = plainer(fillings, conditions, cover).orElse(rule);
                boolean listed = prover.takesEveryWidth(plainest)
                        && !EveryWidth.holdsFromSmallWidthsUp(plainest.tidied(), prover);
                double whole = price + (listed ? Tuning.FOR_LISTED_WIDTHS : 0);
                return Optional.of(new Learned(
                                plainest,
                                solution.coverage(),
                                solution.coverage() - solution.score() + whole,
                                isOdd(fillings, conditions),
                                solution.coverage() < Tuning.NEARLY_ALL && isPatchwork(conditions),
                                cases(conditions)))
                        .filter(_ -> solution.score() - whole > floor);
            } else if (attempt.verdict().counterexample().isEmpty()
                    || attempt.widths().largest() > Long.SIZE) {
                break;
            }
            cover.exclude(labelling.around(attempt, conditions));
        }
        return Optional.empty();
    }

    private boolean isOdd(List<Expr> fillings, List<Expr> conditions) {
        return Stream.concat(fillings.stream(), conditions.stream())
                        .mapToInt(oddness::ofWhole)
                        .sum()
                >= Oddness.MISMATCH;
    }

    private boolean isPatchwork(List<Expr> conditions) {
        int size = conditions.stream().mapToInt(Expr::cost).sum();
        return (conditions.size() >= Tuning.MANY_CONDITIONS && size >= Tuning.MANY_CONDITIONS)
                || size > Tuning.PLAIN_SIZE;
    }

    private List<long[]> cases(List<Expr> conditions) {
        return table.testers.stream()
                .map(tester -> Batch.split(
                                sketch.symbols(),
                                tester.widths,
                                table.rows.stream()
                                        .filter(row -> row.tester == tester && row.proper)
                                        .map(row -> row.values)
                                        .toList(),
                                Batch.Standing.GOOD,
                                0)
                        .stream()
                        .flatMap(batch -> batch.where(conditions).stream())
                        .flatMap(batch -> batch.rows.stream())
                        .toList())
                .max(Comparator.comparingInt(List::size))
                .orElseThrow();
    }

    /** Fillings are chosen before the precondition, under which simpler ones may mean the same. */
    private Optional<Rule> plainer(List<Expr> fillings, List<Expr> conditions, Cover cover) {
        if (fillings.stream().allMatch(filling -> filling.cost < Tuning.KEPT_SIZE)) {
            return Optional.empty();
        }
        List<Batch> covered = cover.batches().stream()
                .filter(batch -> batch.standing != Batch.Standing.BAD)
                .flatMap(batch -> batch.where(conditions).stream())
                .toList();
        List<Expr> literals = sketch.holes().stream()
                .map(sketch::reported)
                .filter(literal ->
                        literal.type().isInteger() && literal.value().bitLength() < Tuning.SMALL_LITERAL_BITS)
                .map(Expr::leaf)
                .toList();
        Enumerator enumerator = new Enumerator(grammar, oddness, covered);
        enumerator.reuse(literals);
        enumerator.level(Tuning.KEPT_SIZE - 1);
        List<Value> simpler = fillings.stream()
                .map(filling -> enumerator.suggest(filling).value())
                .toList();
        return Optional.of(sketch.filled(simpler, Expr.values(conditions)))
                .filter(rule -> Graph.instructions(simpler).size()
                                < Graph.instructions(Expr.values(fillings)).size()
                        && check(rule).verdict().holds());
    }

    /** Enumerates the common conditions and, where they score less than is wanted, the rarer ones. */
    private Optional<Cover.Solution> solveAfresh(Cover cover, List<Expr> fillings, double wanted) {
        Atoms atoms = atoms(cover, fillings);
        cover.gather(atoms::scanCommon);
        Optional<Cover.Solution> solution = cover.solve();
        if (solution.map(Cover.Solution::score).orElse(Double.NEGATIVE_INFINITY) >= wanted) {
            return solution;
        }
        cover.gather(atoms::scanRare);
        return cover.solve();
    }

    private Atoms atoms(Cover cover, List<Expr> fillings) {
        Enumerator enumerator = new Enumerator(grammar, oddness, List.copyOf(cover.batches()));
        List<Expr> reused = enumerator.reuse(fillings);
        enumerator.level(Atoms.LARGEST_SIDE);
        fillings.forEach(enumerator::suggest);
        boundaries.forEach(enumerator::suggest);
        return new Atoms(
                cover.batches(),
                enumerator,
                oddness,
                reused,
                sketch.symbols().stream()
                        .filter(symbol -> !symbol.constant())
                        .map(Expr::leaf)
                        .toList());
    }

    /** The first refutation at a table's widths or at twice the narrowest of them, else the verdict at the instance's. */
    private Reduction.Attempt check(Rule rule) {
        List<Widths> small = new ArrayList<>(
                table.testers.stream().map(tester -> tester.widths).sorted().toList());
        small.add(small.getFirst()
                .map(type -> type.isFloat() ? type : new Type.Int(Math.min(Long.SIZE, 2 * type.bits()))));
        for (Widths widths : small) {
            Optional<Verdict> refuted = TinyWidths.claim(rule, widths)
                    .map(claim -> prover.verify(claim, Effort.WITHOUT_Z3, false))
                    .filter(verdict -> verdict.counterexample().isPresent());
            if (refuted.isPresent()) {
                return new Reduction.Attempt(widths, refuted.get());
            }
        }
        // The tidy form is what the verifier will be asked about, but a counterexample needs the sketch's own names.
        Reduction.Attempt tidy = Reduction.prove(rule.tidied(), prover);
        return tidy.verdict().counterexample().isPresent() ? Reduction.prove(rule, prover) : tidy;
    }
}
