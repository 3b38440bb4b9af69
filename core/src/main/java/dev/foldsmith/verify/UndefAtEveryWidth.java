package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.parametric.WidthProver;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Proves a rule for undef inputs at every width. The source may read each as it likes, and a proof that tries all
 * combinations of those choices is soon too large. So each choice is first fixed, or tied to another, if a small width allows that, which
 * only takes freedom from the source.
 */
final class UndefAtEveryWidth {
    private UndefAtEveryWidth() {}

    static boolean holds(Rule rule) {
        Claim claim = UndefExpansion.of(rule.claim()).orElse(null);
        Widths small = small(rule);
        if (claim == null || at(claim, small).kind() == Verdict.Kind.INVALID) {
            return false;
        }
        for (int open = 0; open < choices(claim).size(); ) {
            Instruction choice = choices(claim).get(open);
            Claim free = claim;
            claim = Stream.<Value>concat(
                            Stream.of(Literal.FALSE, Literal.TRUE),
                            choices(claim).stream()
                                    .limit(open)
                                    .filter(other -> other.type().equals(choice.type())))
                    .map(pick -> free.withPair(free.pair()
                            .withSource(Substitution.of(Map.of(choice, pick))
                                    .apply(free.pair().source()))))
                    .filter(fixed -> at(fixed, small).holds())
                    .findFirst()
                    .orElse(free);
            open += claim.equals(free) ? 1 : 0;
        }
        return WidthProver.prove(claim, rule.widthConditions(), Effort.EVERY_WIDTH)
                .isPresent();
    }

    /** Only a freeze of poison may give anything. One of a defined input, which an expansion keeps, has no freedom. */
    private static List<Instruction> choices(Claim expanded) {
        return expanded.pair()
                .source()
                .instructions(each -> each.op() == Op.FREEZE && each.operand(0).equals(new Value.Poison(Type.BOOL)));
    }

    private static Widths small(Rule rule) {
        Widths widths = rule.instanceWidths();
        while (widths.largest() > Widths.LEAST_HALVED
                && !widths.halved().equals(widths)
                && rule.at(widths.halved()).isPresent()) {
            widths = widths.halved();
        }
        return widths;
    }

    private static Verdict at(Claim claim, Widths widths) {
        return Prover.verifyPlainly(claim.substitute(Substitution.ofTypes(widths::resolve)));
    }
}
