package dev.foldsmith.search;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.ConditionWord;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Removes conditions, or replaces one by a weaker neighbour: {@code C1 <u C2} by {@code C1 <=u C2}. */
public final class RelaxConditions {
    private RelaxConditions() {}

    public static List<Candidate> remove(Rule start, Search search) {
        Rule rule = start;
        List<String> removed = new ArrayList<>();
        for (int i = start.conditions().size() - 1; i >= 0; i--) {
            List<Value> rest = new ArrayList<>(rule.conditions());
            Value condition = rest.remove(i);
            Rule next = under(rule, rest);
            if (isMatchable(next) && search.provesInPlaceOf(next, rule)) {
                rule = next;
                removed.add(Infix.print(condition));
            }
        }
        return removed.isEmpty()
                ? List.of()
                : List.of(new Candidate(Normalize.rule(rule), "removed " + String.join(" and ", removed)));
    }

    /** The verifier rejects a replacement that is not strictly weaker, so each is a candidate of its own. */
    public static List<Candidate> weaken(Rule rule, Search search) {
        List<Candidate> found = new ArrayList<>();
        for (int i = 0; i < rule.conditions().size(); i++) {
            for (Value weaker : weaker(rule.conditions().get(i))) {
                List<Value> changed = new ArrayList<>(rule.conditions());
                Value old = changed.set(i, weaker);
                if (search.admitsMore(under(rule, changed), old)
                        && search.provesInPlaceOf(under(rule, changed), rule)) {
                    found.add(new Candidate(
                            Normalize.rule(under(rule, changed)),
                            "weakened " + Infix.print(old) + " to " + Infix.print(weaker)));
                }
            }
        }
        return found;
    }

    private static List<Value> weaker(Value condition) {
        // A word such as isSubsetOf would lose its meaning, for a few cases that hold by accident.
        if (!(condition instanceof Instruction test && test.detail() instanceof Relation relation)
                || ConditionWord.in(condition)
                        .filter(use -> use.word() != ConditionWord.POWER_OF_TWO)
                        .isPresent()) {
            return List.of();
        }
        boolean bindsConstant = !test.isConstant() && test.operand(1) instanceof Variable;
        return Arrays.stream(Relation.values())
                .filter(other -> other != relation
                        && other.isFloat() == relation.isFloat()
                        && !bindsConstant
                        && outcomes(other) == outcomes(relation) + 1)
                .filter(relation::hasOutcomesWithin)
                .filter(other ->
                        other.isSigned() == relation.isSigned() || relation == Relation.EQ || other == Relation.NE)
                .<Value>map(test::withDetail)
                .toList();
    }

    private static long outcomes(Relation relation) {
        return Stream.of(relation.less(), relation.equal(), relation.greater(), relation.unordered())
                .filter(possible -> possible)
                .count();
    }

    /** Whether each constant that is still used has a place in the source, or a bound that gives it its value. */
    private static boolean isMatchable(Rule rule) {
        List<Value> binders = new ArrayList<>(rule.source().instructions());
        rule.conditions().stream().filter(condition -> !condition.isConstant()).forEach(binders::add);
        List<Value> users = new ArrayList<>(rule.target().instructions());
        users.addAll(rule.conditions());
        return Graph.variables(binders).containsAll(Graph.variables(users));
    }

    private static Rule under(Rule rule, List<Value> conditions) {
        return rule.withClaim(new Claim(rule.pair(), conditions));
    }
}
