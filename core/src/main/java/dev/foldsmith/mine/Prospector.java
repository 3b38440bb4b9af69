package dev.foldsmith.mine;

import dev.foldsmith.analysis.Bound;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.discover.Adviser;
import dev.foldsmith.discover.Discovery;
import dev.foldsmith.discover.Finding;
import dev.foldsmith.discover.Method;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.search.Prune;
import dev.foldsmith.search.Search;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Searches one graph for a target, and cuts what it finds down to its core. Threads may share it. */
public final class Prospector {
    /** For a search or a cut whose proofs are hard. Others end within milliseconds. */
    private static final long STEP_MILLIS = 1000;

    /** The most that an attempt takes, pricing included and a model's time aside. */
    public static final long LIMIT_MILLIS = 10 * STEP_MILLIS;

    /** It sets the steps of a search. Nearly all targets lie in the first levels, and most graphs have none. */
    private static final long SEARCH_MILLIS = 50;

    /** A target with fewer uOps is seldom short, so its search goes deeper. */
    private static final long UOPS_SEARCH_MILLIS = 1000;

    private final Prover prover;
    private final Discovery discovery;
    private final CostOptions machine;
    private final Supplier<Adviser> advisers;

    public Prospector(Prover prover, Toolchain tools, CostOptions machine, Supplier<Adviser> advisers) {
        this.prover = prover;
        this.discovery = new Discovery(new Profitability(tools), prover);
        this.machine = machine;
        this.advisers = advisers;
    }

    /** A module with {@code @src} and {@code @tgt} that can be read back, or an empty text where no target was found. */
    public String search(Attempt attempt) {
        boolean asks = attempt.approach() == Attempt.Approach.MODEL;
        Discovery.Plan plan = new Discovery.Plan(
                Set.of(asks ? Method.MODEL : Method.SYNTHESIS),
                attempt.approach() == Attempt.Approach.FEWER_UOPS ? UOPS_SEARCH_MILLIS : SEARCH_MILLIS,
                STEP_MILLIS,
                attempt.approach().gain().on(machine),
                true);
        try {
            Function source = GraphText.parse(attempt.source()).orElse(null);
            return source != null
                            && discovery.find(
                                            new Pair(source, source, Layout.DEFAULT),
                                            plan,
                                            asks ? advisers.get() : Adviser.NONE)
                                    instanceof Finding.Found found
                    ? Printer.print(PairParser.parse(Printer.print(core(found.pair()))))
                    : "";
        } catch (Refusal _) {
            return "";
        }
    }

    /** The pair without the instructions and facts that the fold does not need. */
    public Pair core(Pair pair) {
        if (pair.hasLoop()) {
            return pair;
        }
        Search search = new Search(prover, Deadline.in(STEP_MILLIS));
        Claim pruned = Prune.propose(Rule.of(Claim.of(pair), Map.of()), pair, search)
                .getFirst()
                .rule()
                .atInstance();
        List<Bound> bounds = pruned.conditions().stream()
                .flatMap(fact -> Bound.of(fact).stream())
                .toList();
        Function source = pruned.pair().source();
        return pruned.pair()
                .withSource(source.withParameters(source.parameters().stream()
                        .map(each -> within(bounds, each))
                        .toList()));
    }

    /**
     * Pruning turns the ranges that are needed into bounds, which plain IR says as ranges again. An assume would not do:
     * its rule would need the same assume at each site.
     */
    private static Parameter within(List<Bound> bounds, Parameter input) {
        BigInteger low = BigInteger.ZERO;
        BigInteger high = null;
        for (Bound bound : bounds) {
            if (bound.value().equals(input.variable()) && bound.limit() instanceof Literal limit) {
                if (bound.kind() == Bound.Kind.UNSIGNED_MIN || bound.kind() == Bound.Kind.SIGNED_MIN) {
                    low = limit.value();
                } else {
                    high = Literal.of(limit.type(), limit.value().add(BigInteger.ONE))
                            .value();
                }
            }
        }
        return high == null
                ? input
                : new Parameter(input.variable(), input.attributes().withRange(new Attributes.Range(low, high)));
    }
}
