package dev.foldsmith.learn;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A rule with things still to find.
 *
 * @param rule its conditions are given, and its binding has a value for each constant, holes included
 * @param symbols what a row gives values to: the source's constants, and any inputs about which facts are sought
 * @param holes the target's constants, for which expressions are sought
 */
public record Sketch(Rule rule, List<Variable> symbols, List<Variable> holes) {
    /** The instance's values of some constants, as bits. */
    long[] instanceValues(List<Variable> constants) {
        return constants.stream()
                .mapToLong(constant -> requireNonNull(rule.binding().get(constant.name()))
                        .bits()
                        .longValue())
                .toArray();
    }

    /** The instance's value of a constant, as a literal of the constant's own type. */
    Literal reported(Variable constant) {
        return new Literal(
                constant.type(),
                requireNonNull(rule.binding().get(constant.name())).value());
    }

    /** The rule at widths where it is well-typed, with these bits for its symbols and its holes. */
    public Claim bound(Widths widths, long[] row, long... fillings) {
        Map<Variable, Literal> values = new HashMap<>();
        for (int i = 0; i < row.length + fillings.length; i++) {
            Variable constant = i < row.length ? symbols.get(i) : holes.get(i - row.length);
            Type type = widths.resolve(constant.type());
            values.put(
                    constant.withType(type),
                    Literal.ofBits(type, BigInteger.valueOf(i < row.length ? row[i] : fillings[i - row.length])));
        }
        return Witness.bind(rule.at(widths).orElseThrow(), values);
    }

    /** The rule with its holes filled, under more conditions. Variables keep their names. */
    Rule filled(List<Value> fillings, List<Value> conditions) {
        Map<Value, Value> replaced = new HashMap<>();
        for (int i = 0; i < holes.size(); i++) {
            replaced.put(holes.get(i), fillings.get(i));
        }
        List<Parameter> parameters = rule.source().parameters().stream()
                .filter(each -> !holes.contains(each.variable()))
                .toList();
        Function target =
                Substitution.of(replaced).apply(rule.target()).withParameters(Parameter.withoutAttributes(parameters));
        Pair pair = new Pair(
                rule.source().withParameters(parameters), target, rule.pair().layout());
        return rule.withClaim(rule.claim().withPair(pair).given(conditions));
    }
}
