package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.Analysis;
import dev.foldsmith.analysis.HostValues;
import dev.foldsmith.host.GraphHost;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What a rule does to the instance that it came from. */
public final class Coverage {
    private Coverage() {}

    /** The instance's source after the rule was applied to it, over the same variables. Empty where nothing fired. */
    public static Optional<Function> rewrite(Rule rule, Pair instance, Verifier verifier) {
        return new Rewriter(List.of(rule), verifier).apply(instance.source(), instance.layout());
    }

    /** Why the rule does not fire: the failure of the last step that any match got to. Empty where it fires. */
    public static Optional<String> whyNot(Rule rule, Pair instance, Verifier verifier) {
        HostFunction host = new GraphHost(instance.source(), instance.layout()).function;
        return new Explainer(rule, verifier).explain(host, _ -> true) instanceof Explanation.Fails fails
                ? Optional.of(fails.step().failure())
                : Optional.empty();
    }

    /** The literals that the symbolic constants first match, whether or not the rule is sound. */
    public static Map<String, Literal> constants(Rule rule, Pair instance) {
        List<Map<Variable, Value>> matches = new ArrayList<>();
        HostFunction source = new GraphHost(instance.source(), instance.layout()).function;
        new Rewriter(List.of(rule), Verifier.MATCHING_ONLY)
                .visit(source, false, (match, _) -> matches.add(Map.copyOf(match.bound)));
        Map<String, Literal> constants = new TreeMap<>();
        matches.stream().findFirst().orElse(Map.of()).forEach((variable, host) -> {
            if (variable.constant() && host instanceof Literal literal) {
                constants.put(variable.name(), literal);
            }
        });
        return constants;
    }

    /** The widths at which a source lies in an instance, and the value there of each of its variables, by name. */
    public record Place(Widths widths, Map<String, Value> values) {}

    /** The last place where the rule's source lies, its flags aside, whatever its conditions and its target say. */
    public static Optional<Place> place(Rule rule, Pair instance) {
        Function source =
                Substitution.ofInstructions(each -> each.withFlags(Set.of())).apply(rule.source());
        Plan plan = new Plan(rule.withPair(new Pair(source, source, rule.pair().layout())));
        HostFunction host = new GraphHost(instance.source(), instance.layout()).function;
        HostValues values = new HostValues(host, Map.of());
        List<Place> places = new ArrayList<>();
        for (Statement statement : host.backwards()) {
            if (SiteFinder.find(plan, statement, values, Trace.NONE, (match, site) -> places.add(place(match, site)))) {
                break;
            }
        }
        return places.stream().findFirst();
    }

    private static Place place(Match match, Site site) {
        Binding lane = match.bindings().getFirst();
        Analysis analysis = new Analysis(match.values, site.known());
        match.plan.steps(Step.Limit.class).forEach(limit -> Specializer.bind(limit, lane, analysis));
        Map<String, Value> values = new HashMap<>();
        lane.bound().forEach((variable, value) -> values.put(variable.name(), value));
        return new Place(lane.widths(), values);
    }
}
