package dev.foldsmith.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers "why didn't this rule fire?" by running its plan as {@code apply} does, and watching. Threads may share it. */
public final class Explainer {
    /** Any step after the source's match counts for more than all values of that match. */
    private static final int PER_STEP = 1 << 16;

    private final Plan plan;
    private final Specializer specializer;
    private final @Nullable LoopPlan loop;

    public Explainer(Rule rule, Verifier verifier) {
        this.plan = new Plan(rule);
        this.loop = rule.pair().hasLoop() ? new LoopPlan(rule, verifier) : null;
        this.specializer = new Specializer(verifier);
    }

    /** Of the matches whose roots pass the test. */
    public Explanation explain(HostFunction function, Predicate<Statement> roots) {
        if (loop != null) {
            return loop.explain(function, roots);
        }
        HostValues values = new HostValues(function, Map.of());
        Furthest furthest = new Furthest();
        List<Integer> lines = new ArrayList<>();
        for (Statement root : function.backwards()) {
            furthest.root = root;
            if (root.is(plan.anchor.op())
                    && Rewriter.mayBeRoot(root)
                    && roots.test(root)
                    && SiteFinder.find(
                            plan,
                            root,
                            values,
                            furthest,
                            (match, site) -> specializer.specialize(match, site).isPresent())) {
                lines.add(root.line);
            }
        }
        return lines.isEmpty()
                ? furthest.miss
                : new Explanation.Fires(lines.stream().sorted().toList());
    }

    /** Where nothing fires, whatever was tried after the most had matched is what failed. */
    private final class Furthest implements Trace {
        private final int bind = plan.steps.indexOf(new Step.Bind());
        private Explanation.Fails miss =
                new Explanation.Fails(new Step.Bind(), 0, "there is no " + Mismatch.name(plan.anchor), -1);
        private @Nullable Statement root;

        @Override
        public void step(Match match, int index) {
            Statement at = requireNonNull(root);
            if (index * PER_STEP > miss.progress()) {
                String detail = index < bind
                        ? ""
                        : index == bind
                                ? Mismatch.ofInstruction(plan.anchor, at, requireNonNull(at.instruction()))
                                : found(match);
                miss = new Explanation.Fails(plan.steps.get(index), at.line, detail, index * PER_STEP);
            }
        }

        @Override
        public void value(Match match, int matched, Value pattern, Value host) {
            int progress = bind * PER_STEP + matched + 1;
            if (progress > miss.progress()) {
                miss = new Explanation.Fails(
                        new Step.Bind(), requireNonNull(root).line, Mismatch.of(match, pattern, host), progress);
            }
        }

        private String found(Match match) {
            Stream<String> values = plan.source.variables().stream()
                    .filter(match.bound::containsKey)
                    .map(variable ->
                            variable.name() + " = " + Mismatch.show(requireNonNull(match.bound.get(variable))));
            Stream<String> types =
                    new TreeMap<>(match.types).entrySet().stream().map(each -> each.getKey() + " = " + each.getValue());
            return Stream.concat(values, types).collect(Collectors.joining(", "));
        }
    }
}
