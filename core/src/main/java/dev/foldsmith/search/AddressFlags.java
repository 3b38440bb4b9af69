package dev.foldsmith.search;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.learn.Learner;
import dev.foldsmith.learn.Sketch;
import dev.foldsmith.learn.Table;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps the flags of the addresses that a target builds. Alias analysis lives on them, and no later pass can infer them
 * again, so they are worth the source's flags and one more condition:
 *
 * <pre>{@code C2 <=u C1 |= gep[nuw](x, C1) == gep[nuw](y, C2) => gep[nuw](x, C1 - C2) == y}</pre>
 *
 * The rule without them is then a relative, for the places where this one does not fire.
 */
public final class AddressFlags {
    /** The flags must hold for a fair share of the rule's constants. An order between two keeps half. */
    private static final double LEAST_SCORE = 0.15;

    private AddressFlags() {}

    /** Whether an instruction of the rule's target is an address that the source does not compute. */
    static boolean isBuilt(Instruction address, Rule rule) {
        return address.op() == Op.GETELEMENTPTR && !rule.source().has(other -> Forms.isSameTree(other, address));
    }

    /** A rule that was learned from the sketch, with the flags that it lost on the way and the condition that they need. */
    static Optional<Rule> regained(Rule rule, Sketch sketch, Search search) {
        List<Instruction> reported = TargetFlags.running(sketch.rule().target());
        List<Instruction> own = TargetFlags.running(rule.target());
        Function target = Substitution.each((original, rebuilt) -> original instanceof Instruction address
                                && own.size() == reported.size()
                                && own.contains(address)
                                && isBuilt(address, rule)
                        ? ((Instruction) rebuilt)
                                .withFlags(reported.get(own.indexOf(address)).flags())
                        : rebuilt)
                .apply(rule.target());
        Rule flagged = rule.withPair(rule.pair().withTarget(target));
        Sketch open = new Sketch(flagged, sketch.symbols(), List.of());
        if (flagged.id().equals(rule.id())
                || !search.others().isEmpty()
                || Table.widths(open).isEmpty()) {
            return Optional.empty();
        }
        return new Learner(new Table(open, _ -> List.of()), Map.of(), search.prover())
                .learn(LEAST_SCORE)
                .filter(learned -> !learned.odd()
                        && learned.rule().conditions().size()
                                <= rule.conditions().size() + 1)
                .map(Learner.Learned::rule);
    }

    /** The rule without what only its addresses' flags need. Empty where they need nothing. */
    public static Optional<Candidate> without(Rule rule, Search search) {
        if (!DropFlags.saves(rule)
                || !rule.target()
                        .has(each -> isBuilt(each, rule) && !each.flags().isEmpty())) {
            return Optional.empty();
        }
        Rule bare = TargetFlags.without(rule, _ -> true).tidied();
        Rule weaker = last(RelaxConditions.remove(bare, search), bare);
        Rule widest = last(DropFlags.propose(weaker, search), weaker);
        return widest.id().equals(bare.id())
                ? Optional.empty()
                : Optional.of(new Candidate(
                        TargetFlags.restore(widest, rule.target(), search), "without the addresses' flags"));
    }

    private static Rule last(List<Candidate> steps, Rule before) {
        return steps.isEmpty() ? before : steps.getLast().rule();
    }
}
