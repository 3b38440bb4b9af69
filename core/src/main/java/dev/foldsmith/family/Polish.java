package dev.foldsmith.family;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.search.PlainConditions;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes from a relative's precondition what only its parent needed. */
final class Polish {
    private final Rule lead;
    private final Screen screen;

    Polish(Rule lead, Screen screen) {
        this.lead = lead;
        this.screen = screen;
    }

    /** Empty where all that remains is a source that InstCombine would have simplified before. */
    Optional<Rule> of(Rule relative) {
        Rule rule = relative.withPair(relative.pair().map(Substitution.constantsRight()::apply));
        if (!rule.scalesIntegersOnly()) {
            return Optional.of(rule.tidied());
        }
        for (int i = rule.conditions().size() - 1; i >= 0 && rule.conditions().size() > 1; i--) {
            Rule weaker = rule.withClaim(rule.claim().without(rule.conditions().get(i)));
            rule = screen.passes(weaker) ? weaker : rule;
        }
        for (Variable constant : rule.constants()) {
            rule = pinned(rule, constant).orElse(rule);
        }
        return Optional.of(
                        PlainConditions.of(rule, screen.prover, screen::passes).tidied())
                .filter(each -> Canonical.holds(each.source(), lead.source()));
    }

    /** The rule with 0, 1 or -1 in the place of a constant for which its precondition allows nothing else. */
    private Optional<Rule> pinned(Rule rule, Variable constant) {
        Literal value = rule.binding().get(constant.name());
        if (value == null
                || !Screen.isTrivial(value)
                || !Graph.variables(rule.conditions()).contains(constant)) {
            return Optional.empty();
        }
        Literal literal = new Literal(constant.type(), value.value());
        Rule other = rule.withClaim(rule.claim().given(List.of(Instruction.compare(Relation.NE, constant, literal))));
        if (Prover.witness(other.atInstance(), Effort.WITHOUT_Z3).isPresent()) {
            return Optional.empty();
        }
        Claim bound = rule.claim()
                .substitute(
                        new Substitution(Map.of(constant, literal), type -> type, (_, each) -> Offsets.gathered(each)));
        List<Value> open = bound.conditions().stream()
                .filter(each -> !Graph.variables(each).isEmpty())
                .toList();
        return Optional.of(rule.withClaim(new Claim(bound.pair(), open))).filter(screen::passes);
    }
}
