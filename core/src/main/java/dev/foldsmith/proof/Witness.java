package dev.foldsmith.proof;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Constants that make a typical instance of a claim. */
public final class Witness {

    private Witness() {}

    /** Where it can, it avoids 0, 1, -1 and equal constants, and keeps the preferred values. */
    public static Optional<Map<Variable, Literal>> of(Claim claim, Map<String, Literal> preferred) {
        List<Variable> constants = claim.pair().source().variables().stream()
                .filter(Variable::constant)
                .toList();
        List<Value> kept = new ArrayList<>();
        List<Value> typical = new ArrayList<>();
        for (Variable constant : constants.stream()
                .filter(each -> each.type().isInteger() && each.type().bits() > 2)
                .toList()) {
            Literal wish = preferred.get(constant.name());
            if (wish != null) {
                kept.add(Instruction.compare(Relation.EQ, constant, Literal.of(constant.type(), wish.value())));
            }
            typical.add(Instruction.compare(
                    Relation.UGT,
                    Instruction.of(Op.ADD, constant, Literal.of(constant.type(), 1)),
                    Literal.of(constant.type(), 2)));
            constants.subList(0, constants.indexOf(constant)).stream()
                    .filter(other -> other.type().equals(constant.type()))
                    .forEach(other -> typical.add(Instruction.compare(Relation.NE, constant, other)));
        }
        return Stream.of(kept.isEmpty() ? typical : kept, typical, List.<Value>of())
                .map(claim::given)
                .flatMap(wished -> Prover.witness(wished, Effort.MODEST).stream())
                .findFirst();
    }

    /** The claim with some constants replaced by their values, and folded. */
    public static Claim bind(Claim claim, Map<Variable, Literal> values) {
        Claim bound = claim.substitute(new Substitution(
                values, type -> type, Folder.folding(claim.pair().layout())));
        return new Claim(
                bound.pair(),
                bound.conditions().stream()
                        .filter(condition -> !condition.equals(Literal.TRUE))
                        .toList());
    }

    /** The rule with its instance's widths and constants. The conditions that those make true are gone. */
    public static Claim instance(Rule rule) {
        Map<Variable, Literal> values = new HashMap<>();
        rule.binding().forEach((name, value) -> values.put(Variable.symbol(name, value.type()), value));
        return bind(rule.atInstance(), values);
    }

    /** Whether the instance's constants meet the precondition. */
    public static boolean keepsInstance(Rule rule) {
        return instance(rule).conditions().stream().noneMatch(Value::isConstant);
    }
}
