package dev.foldsmith.discover;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Numbering;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes the searches' candidates through the examples and the verifier, and keeps the few cheapest that are proved. The
 * examples grow by each counterexample.
 */
final class Finalists {
    private static final int FIRST_ROWS = 40;
    private static final int PER_COST = 5;
    private static final int MAX_UNDECIDED = 4;

    private final Specification specification;
    private final Estimate estimate;
    private final Sampler sampler;
    private final Verifier verifier;
    private final Effort effort;
    private final int mayStayOpen;
    private final List<Finalist> proved = new ArrayList<>();
    private final Set<String> tried = new HashSet<>();
    private final Map<Integer, Integer> countOfCost = new HashMap<>();
    private final int sourceCost;
    private final int sourceUops;
    /** The source with other flags or commuted operands may measure differently, but it is no new target. */
    private final Numbering forms = new Numbering();

    private final Value sourceForm;
    private Examples examples;
    private Examples working;
    private Value best;
    private int bestCost;
    private int lessons;
    private int undecided;

    /** A proved pair, with the estimate of its target. */
    record Finalist(Pair pair, Method method, int cost) {}

    Finalists(Specification specification, Verifier verifier, boolean brisk) {
        this.effort = brisk ? Effort.BEFORE_REDUCING : Effort.FINALIST;
        this.mayStayOpen = brisk ? MAX_UNDECIDED / 2 : MAX_UNDECIDED;
        this.specification = specification;
        this.verifier = verifier;
        best = specification.program();
        estimate = specification.estimate();
        Value written =
                estimate.free().isEmpty() ? specification.source().result().orElseThrow() : best;
        sourceCost = estimate.of(written);
        sourceUops = estimate.uops(written);
        sourceForm = forms.share(withoutFlags(best));
        bestCost = estimate.of(best);
        sampler = new Sampler(specification, brisk ? Effort.WITHOUT_Z3 : Effort.GLANCE);
        List<Example> rows = sampler.examples();
        examples = new Examples(specification.source().variables(), rows);
        working = examples.with(rows.subList(0, Math.min(rows.size(), FIRST_ROWS)));
    }

    /** The cheapest program so far, which is at first the source's. */
    Value best() {
        return best;
    }

    int bestCost() {
        return bestCost;
    }

    Examples examples() {
        return examples;
    }

    /** At most a word of the examples, among them the latest that a candidate failed on. */
    Examples working() {
        return working;
    }

    /** How often the working examples have changed. */
    int lessons() {
        return lessons;
    }

    /** Whether searching further is pointless or too late. */
    boolean isSettled() {
        return (bestCost == 0 && !proved.isEmpty())
                || undecided >= mayStayOpen
                || Deadline.current().hasPassed();
    }

    boolean admits(int cost) {
        return admitsUpFrom(cost) && (cost < bestCost || countOfCost.getOrDefault(cost, 0) < PER_COST);
    }

    /**
     * Whether a program that costs this much or more may be admitted. A guess at uOps is rough, so one that it puts just
     * behind the best is still worth measuring.
     */
    boolean admitsUpFrom(int cost) {
        return cost <= Math.min(sourceCost - 1, bestCost) + (estimate.countsInstructions() ? 0 : 1);
    }

    /** Cheapest first. */
    List<Finalist> proved() {
        return proved.stream()
                .sorted(Comparator.comparingInt(Finalist::cost)
                        .thenComparingInt(each ->
                                estimate.uops(each.pair().target().result().orElseThrow())))
                .toList();
    }

    void offer(Value candidate, Method method) {
        if (!admits(estimate.of(candidate))
                || estimate.uops(candidate) > sourceUops
                || working.mismatch(candidate).isPresent()
                || isSettled()) {
            return;
        }
        Optional<Example> mismatch = examples.mismatch(candidate);
        if (mismatch.isPresent()) {
            learn(mismatch.get());
            return;
        }
        Value flagged = Specification.shared(
                Substitution.each(Folder.folding(specification.layout())).apply(candidate));
        Value plain = Specification.shared(withoutFlags(flagged));
        Pair pair = specification.pair(estimate.free().isEmpty() ? plain : withoutOwnFlags(flagged));
        if (forms.share(plain).equals(sourceForm) || !tried.add(Printer.print(pair)) || !holds(pair)) {
            return;
        }
        int cost = estimate.of(flagged);
        countOfCost.merge(cost, 1, Integer::sum);
        proved.add(new Finalist(pair, method, cost));
        Pair withFlags = specification.pair(flagged);
        if (tried.add(Printer.print(withFlags))
                && verify(withFlags, Effort.WITHOUT_Z3).holds()) {
            proved.add(new Finalist(withFlags, method, cost));
        }
        if (cost < bestCost) {
            best = flagged;
            bestCost = cost;
        }
    }

    private static Value withoutFlags(Value program) {
        return Substitution.ofInstructions(each -> each.withFlags(Set.of()).withAttributes(List.of()))
                .apply(program);
    }

    /** A shared value is the host's own, flags and all. */
    private Value withoutOwnFlags(Value program) {
        return Substitution.each((original, rebuilt) ->
                        rebuilt instanceof Instruction each && !estimate.free().contains(original)
                                ? each.withFlags(Set.of())
                                : rebuilt)
                .apply(program);
    }

    private Verdict verify(Pair pair, Effort effort) {
        return verifier.verify(Claim.of(pair), effort, false);
    }

    private boolean holds(Pair pair) {
        Verdict verdict = verify(pair, effort);
        if (verdict.kind() == Verdict.Kind.INVALID) {
            List<Example> rows = sampler.around(row(verdict), examples.all);
            examples = examples.with(
                    Stream.concat(examples.all.stream(), rows.stream()).toList());
            examples.mismatch(pair.target().result().orElseThrow()).ifPresent(this::learn);
        } else if (!verdict.holds()) {
            undecided++;
        }
        return verdict.holds();
    }

    /** A poison input has no bits, so zero stands for it. */
    private long[] row(Verdict verdict) {
        return specification.source().variables().stream()
                .mapToLong(input -> verdict.counterexample()
                        .flatMap(example -> example.valueOf(input))
                        .map(number -> number.bits().longValue())
                        .orElse(0L))
                .toArray();
    }

    private void learn(Example example) {
        List<Example> rows = new ArrayList<>(working.all);
        if (rows.size() == Long.SIZE) {
            rows.remove(FIRST_ROWS / 2);
        }
        rows.add(example);
        working = working.with(rows);
        lessons++;
    }
}
