package dev.foldsmith.search;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.TinyWidths;
import dev.foldsmith.proof.RuleProver;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the strategies of one request share: a prover, and the time that is left. */
public final class Search {
    private final RuleProver prover;
    private final long deadline;

    public Search(RuleProver prover, long budgetMillis) {
        this.prover = prover;
        this.deadline = System.nanoTime() + Math.min(budgetMillis, Integer.MAX_VALUE) * 800_000;
    }

    /** A fifth of the budget is kept back for checking what was found. */
    long remainingMillis() {
        return (deadline - System.nanoTime()) / 1_000_000;
    }

    boolean hasTime() {
        return remainingMillis() > 0;
    }

    RuleProver prover() {
        return prover;
    }

    /** Whether a variant of a rule is proved, and is not refuted at any small width at which the rule holds. */
    boolean provesInPlaceOf(Rule variant, Rule rule) {
        List<Widths> small =
                new ArrayList<>(TinyWidths.of(variant).stream().limit(3).toList());
        small.add(rule.instanceWidths()
                .map(type -> type.isFloat() ? Type.HALF : new Type.Int(Math.min(type.bits(), 8))));
        return small.stream().noneMatch(widths -> isRefuted(variant, widths) && !isRefuted(rule, widths))
                && proves(variant.changed(variant.claim()));
    }

    /** Whether the rule is refuted at all tiny widths, as where its literals belong to the instance's. */
    boolean failsWhenTiny(Rule rule) {
        return TinyWidths.of(rule).stream().limit(3).allMatch(widths -> isRefuted(rule, widths));
    }

    private boolean isRefuted(Rule rule, Widths widths) {
        return TinyWidths.claim(rule, widths)
                .filter(claim -> prover.verify(claim, Effort.of(0), false).kind() == Verdict.Kind.INVALID)
                .isPresent();
    }

    /** Whether the rule has a case, at its instance's widths, in which the condition is false. */
    boolean admitsMore(Rule rule, Value condition) {
        List<Value> conditions = Stream.concat(rule.conditions().stream(), Stream.of(Instruction.not(condition)))
                .toList();
        Claim claim =
                new Claim(rule.pair(), conditions).substitute(Substitution.ofTypes(rule.instanceWidths()::resolve));
        return new BuiltinVerifier().witness(claim, Effort.of(0)).isPresent();
    }

    /** Whether the rule is proved at its instance's widths, or at reduced ones after a time-out. */
    boolean proves(Rule rule) {
        return hasTime()
                && rule.at(rule.instanceWidths()).isPresent()
                && prover.proveOrReduce(rule, remainingMillis()).verdict().holds();
    }
}
