package dev.foldsmith.discover;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Pricing;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the cheapest target that it can for a source. Threads may share it. */
public final class Discovery {
    /** The time that a search takes at most, unless it is given another. */
    public static final long DEFAULT_MILLIS = 10_000;

    private static final int EXPRESSIONS_PER_MILLI = 40;
    private static final int STEPS_PER_MILLI = 5;
    private static final int MAX_PRICED = 16;
    private static final int MAX_SUGGESTIONS = 3;
    private static final Comparator<Pricing.Cost> CHEAPER = Comparator.comparingInt(
                    (Pricing.Cost cost) -> Objects.requireNonNullElse(cost.uops(), 0))
            .thenComparingInt(Pricing.Cost::instructions);

    private final Prover prover;
    private final Profitability profitability;

    /**
     * The searches to run, and what a target must save.
     *
     * @param millis sets how many steps the searches take, so that their result does not depend on load
     * @param limitMillis the wall-clock time after which they stop in any case
     * @param brisk for one of thousands of sources: the solver gets little time, and freezes are left to the workflow
     */
    public record Plan(Set<Method> methods, long millis, long limitMillis, CostOptions cost, boolean brisk) {
        /** A plan that leaves some of its time for pricing. */
        public Plan(Set<Method> methods, long millis, CostOptions cost) {
            this(methods, millis, millis * 85 / 100, cost, false);
        }
    }

    public Discovery(Profitability profitability, Prover prover) {
        this.prover = prover;
        this.profitability = profitability;
    }

    /**
     * The given pair's own target is ignored.
     *
     * @throws Refusal where the source is neither one block of arithmetic on scalars nor a loop of it */
    public Finding find(Pair given, Plan plan, Adviser adviser) {
        if (given.source().hasLoop()) {
            return withoutLoop(given, plan);
        }
        Specification specification =
                new Specification(given.source(), given.layout(), plan.cost().policy());
        Deadline limit = Deadline.in(plan.limitMillis());
        Finalists finalists = new Finalists(specification, prover, plan.brisk());
        if (finalists.examples().all.isEmpty()) {
            return new Finding.Nothing("no input was found on which the source is defined");
        }
        limit.runWhileItLasts(() -> {
            if (plan.methods().contains(Method.SYNTHESIS)) {
                new Synthesis(specification, finalists, plan.millis() * EXPRESSIONS_PER_MILLI).run();
            }
            if (plan.methods().contains(Method.STOCHASTIC) && specification.hasIntegersOnly()) {
                long size = Math.min(finalists.bestCost(), 8);
                new StochasticSearch(specification, finalists).run(plan.millis() * STEPS_PER_MILLI * size * size / 32);
            }
        });
        Optional<Finding.Found> best = cheapest(finalists.proved(), plan);
        if (plan.methods().contains(Method.MODEL)) {
            best = consult(
                    adviser, new Pair(specification.source(), specification.source(), given.layout()), best, plan);
        }
        return best.isPresent() ? best.get() : new Finding.Nothing("no cheaper target was found");
    }

    private Finding withoutLoop(Pair given, Plan plan) {
        LoopForms forms = new LoopForms(given.source(), given.layout());
        return Deadline.in(plan.limitMillis())
                .run(() -> forms.find(prover, Effort.FINALIST))
                .flatMap(found -> found)
                .<Finding>flatMap(pair -> cheapest(List.of(new Finalists.Finalist(pair, Method.SYNTHESIS, 0)), plan))
                .orElse(new Finding.Nothing("no loop-free form was found"));
    }

    /** A proof for undef is slow, so it is tried only for the winner. */
    private Optional<Finding.Found> cheapest(List<Finalists.Finalist> proved, Plan plan) {
        List<Finalists.Finalist> priced = proved.subList(0, Math.min(proved.size(), MAX_PRICED));
        List<Pair> pairs = priced.stream()
                .map(each -> each.pair().withTarget(Freezes.insert(each.pair())))
                .toList();
        List<Pricing> pricings = profitability.judge(pairs, plan.cost());
        return IntStream.range(0, pairs.size())
                .boxed()
                .filter(i -> saves(pricings.get(i)))
                .min(Comparator.comparing((Integer i) -> pricings.get(i).after(), CHEAPER)
                        .thenComparing(i -> pairs.get(i).target().has(Op.FREEZE))
                        .thenComparing(i -> plan.brisk() ? -flags(pairs.get(i).target()) : 0)
                        .thenComparing(i -> priced.get(i).method()))
                .map(i -> {
                    Finalists.Finalist winner = priced.get(i);
                    return plan.brisk()
                            ? new Finding.Found(winner.pair(), pricings.get(i), winner.method())
                            : thawed(
                                    new Finding.Found(pairs.get(i), pricings.get(i), winner.method()),
                                    winner.pair(),
                                    plan.cost());
                });
    }

    /** A value that keeps its flags is the source's own, and can be cut away from both sides. */
    private static int flags(Function target) {
        return target.instructions().stream()
                .mapToInt(each -> each.flags().size())
                .sum();
    }

    private static boolean saves(Pricing pricing) {
        return pricing.pays() && CHEAPER.compare(pricing.after(), pricing.before()) < 0;
    }

    /** The target without its freezes, where that is proved for undef and costs no more. */
    private Finding.Found thawed(Finding.Found frozen, Pair plain, CostOptions cost) {
        if (Freezes.exposed(plain).isEmpty()
                || prover.verify(Claim.of(plain), Effort.WITHOUT_Z3, true).kind() != Verdict.Kind.VALID) {
            return frozen;
        }
        Pricing pricing = profitability.judge(List.of(plain), cost).getFirst();
        Finding.Found thawed = new Finding.Found(plain, pricing, frozen.method());
        return compare(thawed, frozen) <= 0 ? thawed : frozen;
    }

    private static int compare(Finding.Found one, Finding.Found other) {
        return CHEAPER.compare(one.pricing().after(), other.pricing().after());
    }

    /** Asks until a suggestion beats the best target, and says each time what was wrong with the last. */
    private Optional<Finding.Found> consult(Adviser adviser, Pair alone, Optional<Finding.Found> searched, Plan plan) {
        Pair best = searched.map(Finding.Found::pair).orElse(alone);
        String objection = "";
        for (int attempt = 0; attempt < MAX_SUGGESTIONS && best.target().size() > 1; attempt++) {
            String text = adviser.suggest(best, objection).orElse(null);
            if (text == null) {
                break;
            }
            try {
                Pair pair = suggested(alone, text);
                Verdict verdict = prover.verify(Claim.of(pair), Effort.REWRITE, false);
                Optional<Finding.Found> found = verdict.holds()
                        ? cheapest(List.of(new Finalists.Finalist(pair, Method.MODEL, 0)), plan)
                        : Optional.empty();
                if (found.isPresent() && (searched.isEmpty() || compare(found.get(), searched.get()) < 0)) {
                    return found;
                }
                objection = text + "\n"
                        + (verdict.holds()
                                ? "It is right, but no cheaper."
                                : "It is not proved: " + verdict.describe());
            } catch (Refusal refusal) {
                objection = text + "\nIt cannot be read: " + refusal.reason();
            }
        }
        return searched;
    }

    /** Only the target is taken from the text, so that a suggestion cannot change the question. */
    private static Pair suggested(Pair alone, String text) {
        Declarations module = Declarations.of(text);
        Function target = FunctionParser.parse(PairParser.named(module, "tgt"), module);
        Pair pair = PairParser.pair(alone.source(), target, alone.layout(), 0);
        if (!Specification.isArithmetic(pair)) {
            throw Refusal.unsupported(0, "a target that is not one block of arithmetic on scalars");
        }
        return pair;
    }
}
