package dev.foldsmith.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.host.GraphHost;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.HostLoop;
import dev.foldsmith.host.HostModule;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Applies rules to a host. It makes one pass over each function, from its end, and never matches at an
 * instruction that it wrote, so it always ends. One rewriter may serve many threads.
 */
public final class Rewriter {
    private final RuleIndex index;
    private final Specializer specializer;
    private final List<LoopPlan> loops;
    private final Predicate<Match> admitted;

    /**
     * One use of a rule, at a line of the module as it was given.
     *
     * @param likeInstance whether the match has the types and constants of the rule's own instance
     */
    public record Rewrite(Rule rule, String function, int line, boolean likeInstance) {}

    /** The verifier is asked only about loops, and about widths that a rule has no proof for. */
    public Rewriter(List<Rule> rules, Verifier verifier) {
        this(rules, verifier, _ -> true);
    }

    /** A rewriter that passes over the matches which fail a test. */
    public Rewriter(List<Rule> rules, Verifier verifier, Predicate<Match> admitted) {
        this.admitted = admitted;
        Map<Boolean, List<Rule>> looping = rules.stream()
                .collect(Collectors.partitioningBy(rule -> rule.pair().hasLoop()));
        this.index = new RuleIndex(requireNonNull(looping.get(false)));
        this.loops = requireNonNull(looping.get(true)).stream()
                .map(rule -> new LoopPlan(rule, verifier))
                .toList();
        this.specializer = new Specializer(verifier);
    }

    /** Hands on the rewritten module piece by piece, and gives the rewrites in the order of their lines. */
    public List<Rewrite> apply(HostModule module, Consumer<String> out) {
        return run(true, edit -> module.edit(edit, out));
    }

    /** Every place where a rule would be applied if it were the first rewrite, in the order of the lines. */
    public List<Rewrite> matches(HostModule module) {
        return run(false, module::forEach);
    }

    /** Tells of each such place in one function, by its rule and its root. */
    public void matches(HostFunction function, BiConsumer<Rule, Statement> found) {
        visit(function, false, (match, root) -> found.accept(match.plan.given, root), found);
    }

    /** A function in memory after the rewrites. Empty where nothing fires. */
    public Optional<Function> apply(Function function, Layout layout) {
        GraphHost host = new GraphHost(function, layout);
        return visit(host.function, true, (_, _) -> {}) == 0 ? Optional.empty() : Optional.of(host.edited());
    }

    /** How many such places a function in memory has. */
    public int count(Function function, Layout layout) {
        return visit(new GraphHost(function, layout).function, false, (_, _) -> {});
    }

    private List<Rewrite> run(boolean write, Consumer<Consumer<HostFunction>> functions) {
        List<Rewrite> rewrites = Collections.synchronizedList(new ArrayList<>());
        functions.accept(function -> visit(
                function,
                write,
                (match, at) -> rewrites.add(
                        new Rewrite(match.plan.given, function.name, at.line, match.plan.isInstance(match))),
                (rule, at) -> rewrites.add(new Rewrite(rule, function.name, at.line, false))));
        rewrites.sort(Comparator.comparingInt(Rewrite::line));
        return List.copyOf(rewrites);
    }

    /** Reports each match that fires, and returns how many did. */
    int visit(HostFunction function, boolean write, BiConsumer<Match, Statement> fired) {
        return visit(function, write, fired, (_, _) -> {});
    }

    /** Loops go first, since a peephole may change their operations. */
    private int visit(
            HostFunction function,
            boolean write,
            BiConsumer<Match, Statement> fired,
            BiConsumer<Rule, Statement> firedOnLoop) {
        List<Statement> statements = function.backwards();
        int count = loops.isEmpty() ? 0 : visitLoops(function, write, firedOnLoop);
        HostValues values = new HostValues(function, Map.of());
        for (Statement statement : statements) {
            List<Plan> candidates = statement.isRemoved() ? List.of() : index.candidates(statement);
            if (candidates.isEmpty() || !mayBeRoot(statement)) {
                continue;
            }
            for (Plan plan : candidates) {
                boolean found = SiteFinder.find(plan, statement, values, Trace.NONE, (match, site) -> {
                    Optional<Replacement> replacement =
                            admitted.test(match) ? specializer.specialize(match, site) : Optional.empty();
                    replacement.ifPresent(_ -> fired.accept(match, statement));
                    replacement.filter(_ -> write).ifPresent(Replacement::write);
                    return replacement.isPresent();
                });
                count += found ? 1 : 0;
                if (found && write) {
                    break;
                }
            }
        }
        return count;
    }

    private int visitLoops(HostFunction function, boolean write, BiConsumer<Rule, Statement> fired) {
        int[] count = {0};
        HostLoop.forEach(function, loop -> {
            for (LoopPlan plan : loops) {
                LoopPlan.Firing firing = plan.at(loop, function).orElse(null);
                if (firing != null) {
                    count[0]++;
                    fired.accept(plan.rule, firing.cut().root());
                    if (write) {
                        firing.write(function);
                        break;
                    }
                }
            }
        });
        return count[0];
    }

    /** To simplify what an assume tests with that same assume would only lose the fact. */
    static boolean mayBeRoot(Statement statement) {
        return !statement.isRemoved() && (!statement.feedsAssume() || statement.isLive());
    }
}
