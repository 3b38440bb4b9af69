package dev.foldsmith.export;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A flag that the rule doesn't need, and that a new instruction gets where some matched ones have it. Each is proved as a
 * rule of its own, wherever the rule is. Flags only add poison, so those that hold one by one hold together.
 *
 * @param donors none where the flags that the rule asks of its source are enough
 */
record CarriedFlag(Instruction receiver, Flag flag, List<Instruction> donors) {
    private static final List<Flag> FLAGS = List.of(
            Flag.INBOUNDS, Flag.NUW, Flag.NSW, Flag.EXACT, Flag.DISJOINT, Flag.NNEG, Flag.NNAN, Flag.NINF, Flag.NSZ);

    static List<CarriedFlag> of(Fold fold, Prover prover) {
        List<CarriedFlag> found = new ArrayList<>();
        if (!fold.frozen.isEmpty()
                || fold.rule.pair().has(Op.FREEZE)
                || fold.provedForInstance
                || fold.proved().widths().isEmpty()) {
            return found;
        }
        for (Instruction receiver : fold.created()) {
            for (Flag flag : FLAGS) {
                if (receiver.allowedFlags().contains(flag) && !receiver.has(flag)) {
                    weakest(fold, receiver, flag)
                            .filter(each -> each.isProved(fold, prover))
                            .ifPresent(found::add);
                }
            }
        }
        return found;
    }

    /** The fewest donors with which tests find nothing wrong. Fast-math flags go from the root to the result alone. */
    private static Optional<CarriedFlag> weakest(Fold fold, Instruction receiver, Flag flag) {
        List<Instruction> donors = fold.nodes.stream()
                .filter(node -> node.allowedFlags().contains(flag) && !node.has(flag))
                // A negation with nuw is zero, and does not last.
                .filter(node -> flag != Flag.NUW || node.op() != Op.SUB || !Matchers.isLiteral(node.operand(0), 0))
                // Nor does an extension of a truth value with nneg.
                .filter(node -> flag != Flag.NNEG || !node.operand(0).type().equals(Type.BOOL))
                .filter(node -> !Flag.FAST_MATH.contains(flag) || (node == fold.root && receiver == fold.result()))
                .toList();
        CarriedFlag best = new CarriedFlag(receiver, flag, donors);
        boolean required = !Flag.FAST_MATH.contains(flag) && fold.nodes.stream().anyMatch(node -> node.has(flag));
        if ((donors.isEmpty() && !required)
                || (flag == Flag.NSZ && receiver.op() == Op.FCMP)
                || best.looksWrong(fold)) {
            return Optional.empty();
        }
        for (Instruction donor : donors) {
            CarriedFlag fewer = new CarriedFlag(
                    receiver,
                    flag,
                    best.donors.stream().filter(each -> each != donor).toList());
            best = fewer.looksWrong(fold) ? best : fewer;
        }
        // A flag that owes nothing to the source's is InstCombine's to infer.
        return Optional.of(best).filter(each -> required || !each.donors.isEmpty());
    }

    /** The rule with the flags on all their donors and receivers, under the rule's own evidence. */
    static Rule applied(Fold fold, List<CarriedFlag> flags) {
        Rule rule = fold.rule;
        Pair pair = rule.pair();
        for (boolean ofSource : List.of(true, false)) {
            Function side = Substitution.each((original, rebuilt) -> {
                        Value flagged = rebuilt;
                        for (CarriedFlag each : flags) {
                            if (ofSource ? each.donors.contains(original) : each.receiver == original) {
                                flagged = ((Instruction) flagged).withFlag(each.flag, true);
                            }
                        }
                        return flagged;
                    })
                    .apply(ofSource ? pair.source() : pair.target());
            pair = ofSource ? pair.withSource(side) : pair.withTarget(side);
        }
        return rule.withPair(pair).with(rule.evidence());
    }

    private boolean looksWrong(Fold fold) {
        Rule variant = applied(fold, List.of(this));
        return variant.at(Points.widths(fold).getFirst())
                .map(Prover::looksWrong)
                .orElse(true);
    }

    private boolean isProved(Fold fold, Prover prover) {
        Rule variant = applied(fold, List.of(this));
        if (fold.proved().everyWidth()) {
            return prover.proveEveryWidth(variant, Effort.CANDIDATE_AT_EVERY_WIDTH)
                            .isPresent()
                    && prover.isUndefSafeAtEveryWidth(variant);
        }
        return fold.proved().widths().reversed().stream()
                .flatMap(widths -> variant.at(widths).stream())
                .allMatch(claim -> prover.verify(claim, Effort.GLANCE, true).kind() == Verdict.Kind.VALID);
    }
}
