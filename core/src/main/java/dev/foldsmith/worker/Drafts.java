package dev.foldsmith.worker;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.workflow.Brief;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads instances and candidates as rules. In a plain pair, a parameter named C, C1, C2 and so on is a symbolic constant,
 * as in the InstCombine guide's proofs, and an assume about constants is a condition.
 */
public final class Drafts {
    private Drafts() {}

    /** An assume about values stays in the source, to be matched. */
    public static Rule instance(String text) {
        Claim claim = withConditions(withConstants(PairParser.parse(text)), false);
        List<Variable> matched = Graph.variables(claim.pair().source().instructions());
        if (claim.pair().source().variables().stream()
                .anyMatch(variable -> variable.constant() && !matched.contains(variable))) {
            claim = Claim.of(PairParser.parse(text));
        }
        return bound(claim, Map.of());
    }

    /** The instance with literals for any symbolic constants that it came with. */
    public static Pair concrete(String instance) {
        Rule rule = instance(instance);
        Claim claim = rule.atInstance();
        Map<Variable, Literal> values = new HashMap<>();
        claim.pair().source().variables().stream()
                .filter(variable -> variable.constant() && rule.binding().containsKey(variable.name()))
                .forEach(constant -> values.put(constant, rule.binding().get(constant.name())));
        return values.isEmpty() ? claim.pair() : Witness.bind(claim, values).pair();
    }

    /** A rule file, whose claims of proof are dropped, or a plain pair, whose assumes all become conditions. */
    public static Rule candidate(String text, Brief brief) {
        if (text.startsWith("; foldsmith-rule:")) {
            return Rule.parse(text).with(Evidence.NONE);
        }
        return PlainCandidate.read(
                withConditions(withConstants(PairParser.parse(text)), true), concrete(brief.instance()));
    }

    /** A rule that is to be proved again, without its claims. One that was written by hand gets an instance's constants. */
    static Rule stored(String file) {
        Rule rule = Rule.parse(file);
        Claim claim = rule.at(rule.instanceWidths())
                .orElseThrow(() -> Refusal.malformed(
                        0,
                        "the rule is ill-typed at " + rule.instanceWidths()
                                + ", or its width predicate excludes that"));
        boolean bound =
                rule.constants().stream().allMatch(constant -> rule.binding().containsKey(constant.name()));
        return rule.withInstance(rule.instanceWidths(), bound ? rule.binding() : binding(claim, rule.binding()));
    }

    static Rule bound(Claim claim, Map<String, Literal> preferred) {
        return Rule.of(claim, binding(claim, preferred));
    }

    private static Map<String, Literal> binding(Claim claim, Map<String, Literal> preferred) {
        Map<String, Literal> binding = new TreeMap<>();
        if (claim.pair().source().variables().stream().anyMatch(Variable::constant)) {
            Witness.of(claim, preferred)
                    .orElse(Map.of())
                    .forEach((constant, value) -> binding.put(constant.name(), value));
        }
        return binding;
    }

    private static Pair withConstants(Pair pair) {
        Map<Value, Value> constants = new HashMap<>();
        for (Variable variable : pair.source().variables()) {
            if (variable.isNamedAsConstant()) {
                constants.put(variable, Variable.symbol(variable.name(), variable.type()));
            }
        }
        return pair.map(Substitution.of(constants)::apply)
                .map(function -> function.withParameters(function.parameters().stream()
                        .map(parameter ->
                                parameter.variable().constant() ? Parameter.of(parameter.variable()) : parameter)
                        .toList()));
    }

    /** A condition that equates a constant of the target alone with an expression defines that constant. */
    private static Claim withConditions(Pair pair, boolean ofValuesToo) {
        java.util.function.Predicate<Instruction> lifted = assume -> assume.op() == Op.ASSUME
                && (assume.operand(0).isConstant()
                        || (ofValuesToo
                                && Graph.instructions(assume.operands()).stream()
                                        .allMatch(each -> each.op().isPure())));
        List<Instruction> assumes = pair.source().blocks().getFirst().instructions().stream()
                .filter(lifted)
                .toList();
        if (assumes.isEmpty()) {
            return Claim.of(pair);
        }
        List<Value> conditions = new ArrayList<>();
        assumes.forEach(assume -> split(assume.operand(0), conditions));
        Claim claim = new Claim(
                new Pair(
                        pair.source().keeping(each -> !assumes.contains(each)),
                        pair.target().keeping(lifted.negate()),
                        pair.layout()),
                conditions);
        List<Variable> matched = Graph.variables(claim.pair().source().instructions());
        for (int i = conditions.size() - 1; i >= 0; i--) {
            if (claim.conditions().get(i) instanceof Instruction equation
                    && equation.detail() == Relation.EQ
                    && equation.isConstant()) {
                claim = solved(claim, equation, matched);
            }
        }
        return claim;
    }

    private static Claim solved(Claim claim, Instruction equation, List<Variable> matched) {
        for (int side = 0; side < 2; side++) {
            Value other = equation.operand(1 - side);
            if (equation.operand(side) instanceof Variable constant
                    && !matched.contains(constant)
                    && !Graph.variables(other).contains(constant)) {
                Pair rest = claim.pair()
                        .map(function -> function.withParameters(function.parameters().stream()
                                .filter(parameter -> !parameter.variable().equals(constant))
                                .toList()));
                return claim.without(equation).withPair(rest).substitute(Substitution.of(Map.of(constant, other)));
            }
        }
        return claim;
    }

    private static void split(Value condition, List<Value> conjuncts) {
        if (condition instanceof Instruction both && both.op() == Op.AND) {
            both.operands().forEach(operand -> split(operand, conjuncts));
        } else {
            conjuncts.add(condition);
        }
    }
}
