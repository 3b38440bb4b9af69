package dev.foldsmith.worker;

import dev.foldsmith.analysis.Bound;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes a rule of a candidate that was written at concrete types, as a model writes them. */
final class PlainCandidate {
    private PlainCandidate() {}

    /** Its constants are bound as in the instance. One that only bounds a value gets any value that the rule admits. */
    static Rule read(Claim written, Pair instance) {
        Claim claim = PlainIdioms.withVectors(written);
        requireMatchable(claim.pair().map(Function::withoutDeadCode), claim.conditions());
        Rule rule = PlainIdioms.withWidths(Rule.of(claim, Map.of()));
        Map<String, Literal> matched = Coverage.constants(rule, instance);
        Map<String, Literal> binding = new TreeMap<>();
        if (matched.size() < rule.constants().size()) {
            binding.putAll(Drafts.bound(rule.atInstance(), matched).binding());
        }
        binding.putAll(matched);
        return rule.changed(rule.pair(), rule.conditions(), binding);
    }

    private static void requireMatchable(Pair pair, List<Value> conditions) {
        List<Value> known = new ArrayList<>(Graph.variables(pair.source().instructions()));
        conditions.stream()
                .filter(condition -> !condition.isConstant())
                .flatMap(condition -> Bound.of(condition).stream())
                .forEach(bound -> known.add(bound.limit()));
        List<Value> read = new ArrayList<>(conditions);
        read.addAll(pair.target().instructions());
        for (Variable variable : Graph.variables(read)) {
            if (!known.contains(variable)) {
                throw Refusal.malformed(
                        0,
                        "%" + variable.name()
                                + " is read by the target or by an assume, but cannot be matched in the source or computed from it");
            }
        }
    }
}
