package dev.foldsmith.search;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.TinyWidths;
import dev.foldsmith.proof.EveryWidth;
import dev.foldsmith.proof.Reduction;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the strategies of one request share: a prover, and the deadline by which they hand in what they have. */
public final class Search {
    private final Prover prover;
    private final Deadline deadline;

    private final List<Pair> others;

    public Search(Prover prover, Deadline deadline) {
        this(prover, deadline, List.of());
    }

    private Search(Prover prover, Deadline deadline, List<Pair> others) {
        this.others = others;
        this.prover = prover;
        this.deadline = deadline;
    }

    /** This search, held to constants and preconditions that also suit these instances of the fold. */
    public Search covering(List<Pair> instances) {
        return new Search(prover, deadline, instances);
    }

    List<Pair> others() {
        return others;
    }

    boolean hasTime() {
        return !deadline.hasPassed();
    }

    /** What one step of a strategy finds before the deadline. */
    <T> Optional<T> inTime(Supplier<Optional<T>> step) {
        return deadline.run(step).flatMap(found -> found);
    }

    Prover prover() {
        return prover;
    }

    /**
     * Whether a variant of a rule is proved, and is not refuted at any small width at which the rule holds. One step
     * broader is not worth a proof for every width, so the variant needs one where the rule has one.
     */
    boolean provesInPlaceOf(Rule variant, Rule rule) {
        List<Widths> small =
                new ArrayList<>(TinyWidths.of(variant).stream().limit(3).toList());
        small.add(rule.instanceWidths()
                .map(type -> type.isFloat() ? Type.HALF : new Type.Int(Math.min(type.bits(), 8))));
        return small.stream().noneMatch(widths -> isRefuted(variant, widths) && !isRefuted(rule, widths))
                && (holdsAtEveryWidth(variant.tidied())
                        || (!holdsAtEveryWidth(rule.tidied()) && proves(variant.tidied())));
    }

    boolean holdsAtEveryWidth(Rule rule) {
        return hasTime()
                && deadline.run(() -> EveryWidth.holdsFromSmallWidthsUp(rule, prover))
                        .orElse(false);
    }

    /** Whether the rule is refuted at all tiny widths, as where its literals belong to the instance's. */
    boolean failsWhenTiny(Rule rule) {
        return TinyWidths.of(rule).stream().limit(3).allMatch(widths -> isRefuted(rule, widths));
    }

    private boolean isRefuted(Rule rule, Widths widths) {
        return TinyWidths.claim(rule, widths)
                .filter(claim -> prover.verify(claim, Effort.WITHOUT_Z3, false).kind() == Verdict.Kind.INVALID)
                .isPresent();
    }

    /** Whether the rule has a case, at its instance's widths, in which the condition is false. */
    boolean admitsMore(Rule rule, Value condition) {
        List<Value> conditions = Stream.concat(rule.conditions().stream(), Stream.of(Instruction.not(condition)))
                .toList();
        Claim claim =
                new Claim(rule.pair(), conditions).substitute(Substitution.ofTypes(rule.instanceWidths()::resolve));
        return Prover.witness(claim, Effort.WITHOUT_Z3).isPresent();
    }

    /** Whether the rule is proved at its instance's widths, or at reduced ones after a time-out. */
    boolean proves(Rule rule) {
        return hasTime()
                && rule.at(rule.instanceWidths()).isPresent()
                && deadline.run(() -> Reduction.prove(rule, prover).verdict().holds())
                        .orElse(false);
    }
}
