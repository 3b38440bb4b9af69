package dev.foldsmith.asm.stoke;

import dev.foldsmith.asm.check.Equivalence;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.asm.pattern.PeepholePrinter;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * STOKE's search for cheaper machine code. Most walks go on from the best program so far. Others start from the source or
 * from nothing, to find another algorithm. What a walk ends with is proved, or its counterexample becomes a test.
 */
public final class MachineSearch {
    /** About a twentieth of a second for a short program, which is a few times what its proof takes. */
    private static final int STEPS = 60_000;

    /** Enough to give a few variables their registers. */
    private static final int LEAST_STEPS = 2000;

    private static final double[] TEMPERATURES = {0.15, 0.25, 0.4, 0.6};
    /** At the last of these, a wrong program is never worth its uOps. */
    private static final double[] PRICES_PER_BIT = {0.15, 0.3, 1, 10};
    /** So many walks in a row without a gain end a line of descent. */
    private static final int PATIENCE = 4;

    private final Peephole subject;
    private final Profitability prices;
    private final CostOptions cost;
    private final SplittableRandom random = new SplittableRandom(1);
    private final StartingPoint start;
    private final Tests tests;
    private final Walk walk;
    private final List<Gene> source;
    private final Set<List<Insn>> tried = new HashSet<>();
    private Walk.@Nullable Program best;
    private @Nullable Found found;
    /** Fewer after a proof that stayed open, since a program nearer to a proved one is easier to prove. */
    private int steps = STEPS;

    /** A proved target, and its price. */
    public record Found(Peephole pair, Pricing pricing) {}

    private MachineSearch(Peephole subject, Profitability prices, CostOptions cost) {
        this.subject = subject;
        this.prices = prices;
        this.cost = cost.on(subject.isa().name());
        this.start = new StartingPoint(subject);
        Repertoire repertoire = new Repertoire(subject.isa(), start.insns, start.locations, prices, this.cost);
        this.source = List.of(start.genes(repertoire));
        this.tests = new Tests(subject, start.locations, random);
        this.walk = new Walk(subject.isa(), start.locations, repertoire, tests, random);
    }

    /** The cheapest target that is proved in the time, if any is cheaper than the source. The search ends early at the goal's uOps. */
    public static Optional<Found> run(Peephole subject, Profitability prices, CostOptions cost, long millis, int goal) {
        MachineSearch search = new MachineSearch(subject, prices, cost);
        Deadline.in(millis).runWhileItLasts(() -> {
            for (int line = 0; !search.hasReached(goal); line++) {
                Walk.Program best = search.best;
                search.descend(
                        line == 0 || line % 4 == 3
                                ? search.source
                                : best == null || line % 4 == 1 ? List.of() : best.genes(),
                        goal);
            }
        });
        return Optional.ofNullable(search.found)
                .filter(each -> size(each.pricing().after())
                                < size(each.pricing().before())
                        || (size(each.pricing().after()) == size(each.pricing().before())
                                && each.pair().target().size()
                                        < subject.source().size()));
    }

    private static int size(Pricing.Cost cost) {
        return Objects.requireNonNullElse(cost.uops(), cost.instructions());
    }

    private boolean hasReached(int goal) {
        return found != null && size(found.pricing().after()) <= goal;
    }

    private void descend(List<Gene> from, int goal) {
        List<Gene> current = from;
        double lowest = Double.POSITIVE_INFINITY;
        for (int stale = 0; stale < PATIENCE && !hasReached(goal); stale++) {
            double price = PRICES_PER_BIT[
                    current.isEmpty()
                            ? 1 + random.nextInt(2)
                            : current == source ? PRICES_PER_BIT.length - 1 : random.nextInt(PRICES_PER_BIT.length)];
            Walk.Program next = walk.from(
                            current,
                            new Walk.Climate(
                                    current.isEmpty() ? STEPS : steps,
                                    TEMPERATURES[random.nextInt(TEMPERATURES.length)],
                                    price))
                    .orElse(null);
            if (next != null && (!next.real() || (best != null && next.cost() >= best.cost()) || prove(next))) {
                current = next.genes();
                stale = next.cost() < lowest ? -1 : stale;
                lowest = Math.min(lowest, next.cost());
            }
        }
    }

    private boolean prove(Walk.Program program) {
        Peephole pair = subject.with(
                subject.source(),
                program.genes().stream().map(gene -> gene.insn(start.locations)).toList());
        if (!tried.add(pair.target())) {
            return false;
        }
        Equivalence.Decision decision = Equivalence.decide(pair, Effort.FINALIST);
        steps = Math.clamp(decision.answer() instanceof Answer.Undecided ? steps / 4 : steps * 2, LEAST_STEPS, STEPS);
        if (decision.answer() instanceof Answer.Found counterexample) {
            tests.add(counterexample, decision.query().initial());
        } else if (decision.holds()) {
            PeepholePrinter printer = new PeepholePrinter(pair);
            best = program;
            found = new Found(
                    pair,
                    Deadline.aside(
                            () -> prices.judge(printer.lines(pair.source()), printer.lines(pair.target()), cost)));
        }
        return decision.holds();
    }
}
