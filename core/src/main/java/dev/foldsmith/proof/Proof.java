package dev.foldsmith.proof;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.ProofPrinter;
import dev.foldsmith.verify.Prover;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A rule as one plain IR pair that alive-tv checks quickly. */
public final class Proof {
    private Proof() {}

    /** The pair at proved widths. Sizes and cases, which IR cannot make parameters, are bound as in the instance. */
    public static String of(Rule rule) {
        boolean hard = Reduction.isNonlinear(rule);
        Widths widths = rule.evidence().proved().stream()
                .sorted(Comparator.comparingInt(each -> each.types().values().stream()
                        .mapToInt(type -> distance(type, hard ? 5 : 8))
                        .sum()))
                // A proof for every width also covers those at which the rule says nothing.
                .filter(each -> !rule.evidence().coversEveryWidth()
                        || rule.at(each)
                                .flatMap(claim -> Prover.witness(claim, Effort.WITHOUT_Z3))
                                .isPresent())
                .findFirst()
                .orElse(rule.instanceWidths());
        Claim claim = rule.frozen().at(widths).orElseThrow();
        List<Value> immediates = new ArrayList<>();
        for (Instruction instruction : claim.pair().instructions()) {
            IntStream.range(0, instruction.operands().size())
                    .filter(instruction::isImmediate)
                    .forEach(i -> immediates.add(instruction.operand(i)));
        }
        Map<Variable, Literal> values = new HashMap<>();
        if (!Graph.variables(immediates).isEmpty()) {
            values.putAll(Witness.of(claim, rule.binding()).orElse(Map.of()));
            values.keySet().retainAll(Graph.variables(immediates));
        }
        Claim bound = Witness.bind(claim, values);
        return ProofPrinter.readable(new Claim(underOneSignature(bound.pair()), bound.conditions()));
    }

    /**
     * The target with the attributes of the source's parameters and result, which a rewrite leaves where they are. A rule's
     * target goes without them, and Alive2 would then let it read an undef {@code nonnull} parameter as null.
     */
    private static Pair underOneSignature(Pair pair) {
        Function source = pair.source();
        Function target = pair.target();
        List<Parameter> parameters = IntStream.range(0, target.parameters().size())
                .mapToObj(i -> new Parameter(
                        target.variables().get(i),
                        stronger(
                                source.parameters().get(i).attributes(),
                                target.parameters().get(i).attributes())))
                .toList();
        return pair.withTarget(target.withParameters(parameters)
                .withReturnAttributes(stronger(source.returnAttributes(), target.returnAttributes())));
    }

    private static Attributes stronger(Attributes source, Attributes target) {
        return source.implies(target) ? source : target;
    }

    private static int distance(Type type, int ideal) {
        return type.bits() < ideal ? 3 * (ideal - type.bits()) : type.bits() - ideal;
    }
}
