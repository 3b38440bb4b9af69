package dev.foldsmith.search;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.ir.Type;
import dev.foldsmith.verify.Verifier;
import static java.util.stream.Collectors.joining;
import static java.util.Objects.requireNonNull;
import java.util.ArrayList;
import java.util.HashMap;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.learn.Learner;
import java.util.List;
import dev.foldsmith.ir.Literal;
import java.util.Map;
import java.util.Optional;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.learn.Sketch;
import dev.foldsmith.learn.Table;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.Witness;
/**
 * Makes the source's constants symbolic, and learns the target's constants and the precondition:
 *
 * <pre>{@code ((x ^ 173) & 94) ^ 57 => (x & 94) ^ 53}</pre>
 *
 * becomes {@code ((x ^ C1) & C2) ^ C3 => (x & C2) ^ ((C1 & C2) ^ C3)}. It first ties equal constants and keeps 0, 1 and
 * -1, then frees them all, and takes the freer rule where it gains more than it loses of the first.
 */
public final class SymbolizeConstants {
    private static final int TYPICAL_ROWS = 64;
 private static final int UNCOVERED_TRIED = 40;
 private static final int UNCOVERED_SHOWN = 5;

    private SymbolizeConstants() {}

    public static List<Candidate> propose(Rule current, Search search) {
        Rule rule = concrete(current);
        boolean saves = rule.target().size() < rule.source().size();
        Slots slots = new Slots(rule, Normalize.pair(rule.pair()));
        Map<Variable, Value> ties = slots.ties(true, true);
        Optional<Sketch> narrow = slots.sketch(ties, 2);
        if (narrow.isEmpty() || ties.isEmpty()) {
            return List.of();
        }
        List<Candidate> found = new ArrayList<>();
        Table table = new Table(saves ? withoutTargetFlags(narrow.get()) : narrow.get(), _ -> List.of());
        Optional<Learner.Learned> tied = learn(table, search, Double.NEGATIVE_INFINITY);
        tied.ifPresent(learned -> found.add(finish(learned, narrow.get(), search)));
        Map<Variable, Value> free = slots.ties(false, false);
        Optional<Sketch> wide = free.equals(ties) || !search.hasTime() ? Optional.empty() : slots.sketch(free, 2);
        if (wide.isPresent()) {
            Table larger = new Table(saves ? withoutTargetFlags(wide.get()) : wide.get(), widths -> table.solvable(widths).stream()
                    .limit(TYPICAL_ROWS).map(row -> Slots.spread(row, narrow.get(), ties, wide.get(), widths)).toList());
            double floor = tied.map(learned -> learned.coverage() * larger.typicalShare() - learned.price() + 0.01).orElse(Double.NEGATIVE_INFINITY);
            learn(larger, search, floor).ifPresent(learned -> found.addFirst(finish(learned, wide.get(), search)));
        }
        return found.stream().filter(candidate -> !candidate.rule().id().equals(current.id())).toList();
    }

    /** Valid instances at tiny widths, of the shape of the rule's own instance, which the rule does not rewrite. */
    public static List<String> uncovered(Rule rule, Verifier verifier) {
        Rule instance = concrete(rule);
        Slots slots = new Slots(instance, Normalize.pair(instance.pair()));
        boolean printable = rule.instanceWidths().types().values().stream().allMatch(Type::isInteger) && rule.conditions().stream().allMatch(Value::isConstant);
        return slots.sketch(slots.ties(false, false), 2).filter(_ -> printable).stream()
                .flatMap(sketch -> new Table(sketch, _ -> List.of()).instances())
                .limit(UNCOVERED_TRIED)
                .filter(pair -> verifier.verify(Claim.of(pair), Effort.of(0), false).holds() && Coverage.rewrite(rule, pair, verifier).isEmpty())
                .limit(UNCOVERED_SHOWN)
                .map(pair -> Rule.of(Claim.of(pair), Map.of()))
                .map(each -> "at " + each.instanceWidths() + ": " + each.text())
                .toList();
    }

    private static Optional<Learner.Learned> learn(Table table, Search search, double floor) {
        return new Learner(table, Map.of(), search.prover(), search::remainingMillis).learn(floor);
    }

    /** The rule with the instance's values for any symbolic constants that it has. */
    private static Rule concrete(Rule rule) {
        if (rule.constants().isEmpty() || !rule.constants().stream().allMatch(constant -> rule.binding().containsKey(constant.name()))) {
            return rule;
        }
        Map<Variable, Literal> values = new HashMap<>();
        rule.binding().forEach((name, value) -> values.put(Variable.symbol(name, value.type()), value));
        return Normalize.rule(Rule.of(Witness.bind(rule.atInstance(), values), Map.of()));
    }

    /** Where instructions are saved, the target's flags are a bonus that must not narrow the rule. */
    private static Sketch withoutTargetFlags(Sketch sketch) {
        return new Sketch(TargetFlags.without(sketch.rule()), sketch.symbols(), sketch.holes());
    }

    private static Candidate finish(Learner.Learned learned, Sketch flagged, Search search) {
        Rule rule = Equalities.inline(TargetFlags.restore(learned.rule(), flagged.rule().target(), search));
        String change = rule.constants().isEmpty() ? "wrote the constants in terms of the width"
                : rule.constants().stream().map(constant -> Infix.print(requireNonNull(rule.binding().get(constant.name()))) + " became " + constant.name()).collect(joining(", "));
        return new Candidate(rule, change);
    }
}
