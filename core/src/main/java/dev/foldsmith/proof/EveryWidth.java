package dev.foldsmith.proof;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Type;
import dev.foldsmith.rule.AdmittedWidths;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.WidthPredicate;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One proof of a rule for every width, under the width predicate that it really needs.
 *
 * @param rule with that predicate
 * @param refuted the widths that showed the need for it
 */
public record EveryWidth(Rule rule, ProofMethod method, List<Widths> refuted) {
    /** Small literals wrap below this width, so many a rule fails only there. */
    private static final int PAST_WRAPPING = 4;

    /** The small sizes at which a predicate is learned, beside the usual ones: for one variable, for two, and for more.  */
    private static final List<List<Integer>> SAMPLES =
            List.of(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9), List.of(1, 2, 3, 4, 5, 6, 8), List.of(1, 2, 3, 4, 6));

    private static final int MAX_SAMPLES = 64;

    /**
     * Proves the rule as it stands, or else under a predicate that leaves out the small widths at which it fails. A rule
     * that holds only up to some width is left to a list of widths, as is one whose predicate would cost it a usual width.
     */
    public static Optional<EveryWidth> find(Rule rule, Prover prover) {
        if (!prover.takesEveryWidth(rule) || rule.widthConditions().stream().anyMatch(WidthCondition::isCeiling)) {
            return Optional.empty();
        }
        // It takes a few milliseconds at most, so even a job that is out of time gets it.
        Optional<ProofMethod> quick = Deadline.aside(() -> prover.proveEveryWidth(rule, Effort.WITHOUT_Z3));
        if (quick.isPresent()) {
            return Optional.of(new EveryWidth(rule, quick.get(), List.of()));
        }
        List<Widths> plausible = new ArrayList<>();
        List<Widths> refuted = new ArrayList<>();
        for (Widths widths : samples(rule)) {
            Claim claim = rule.at(widths).orElseThrow();
            if (Prover.looksWrong(claim) && prover.verify(claim, Effort.WITHOUT_Z3, false) instanceof Verdict.Refuted) {
                refuted.add(widths);
            } else {
                plausible.add(widths);
            }
        }
        if (!refuted.isEmpty()) {
            plausible.removeIf(widths -> prover.isVacuous(rule.at(widths).orElseThrow(), Effort.WITHOUT_Z3));
            plausible.add(rule.instanceWidths());
        }
        List<WidthCondition> learned = WidthPredicate.learn(rule.instanceWidths(), plausible, refuted);
        Rule narrowed = narrowed(rule, learned);
        boolean losesUsual = plausible.stream()
                .filter(widths -> widths.types().values().stream().allMatch(type -> type.bits() >= Byte.SIZE))
                .anyMatch(widths -> narrowed.at(widths).isEmpty());
        if (losesUsual || learned.stream().anyMatch(WidthCondition::isCeiling)) {
            return Optional.empty();
        }
        Rule bounded = pastWrapping(narrowed);
        return prover.proveEveryWidth(narrowed, Effort.EVERY_WIDTH)
                .map(method -> new EveryWidth(narrowed, method, refuted))
                .or(() -> prover.proveEveryWidth(bounded, Effort.CANDIDATE_AT_EVERY_WIDTH)
                        .map(method -> new EveryWidth(bounded, method, refuted)))
                .map(proof -> proof.withLowestFloors(rule, prover));
    }

    /**
     * Whether the rule is proved at all widths from a few bits up, which include its instance's. That is what a search
     * needs to know of a candidate, and is sooner found than the real predicate.
     */
    public static boolean holdsFromSmallWidthsUp(Rule rule, Prover prover) {
        return prover.takesEveryWidth(rule)
                && rule.at(rule.instanceWidths()).isPresent()
                && (prover.proveEveryWidth(rule, Effort.WITHOUT_Z3).isPresent()
                        || (!Prover.looksWrong(rule.atInstance())
                                && !failsAtOtherWidths(rule)
                                && prover.proveEveryWidth(pastWrapping(rule), Effort.CANDIDATE_AT_EVERY_WIDTH)
                                        .isPresent()));
    }

    /** Most literals belong to one width, which a few tests show sooner than a proof gives up. */
    private static boolean failsAtOtherWidths(Rule rule) {
        Widths own = rule.instanceWidths();
        boolean doubles = own.largest() < Long.SIZE;
        return rule.at(own.map(type -> new Type.Int(doubles ? 2 * type.bits() : Math.ceilDiv(type.bits(), 2))))
                .filter(Prover::looksWrong)
                .isPresent();
    }

    private static List<Widths> samples(Rule rule) {
        List<Integer> sizes = SAMPLES.get(Math.min(rule.instanceWidths().types().size(), SAMPLES.size()) - 1);
        return Stream.of(sizes, WidthPlan.USUAL)
                .flatMap(some -> AdmittedWidths.combinations(rule, some, List.of()).stream()
                        .sorted()
                        .filter(widths -> rule.at(widths).isPresent())
                        .limit(MAX_SAMPLES))
                .distinct()
                .toList();
    }

    private static Rule pastWrapping(Rule rule) {
        return narrowed(
                rule,
                rule.instanceWidths().types().entrySet().stream()
                        .map(each -> WidthCondition.atLeast(
                                each.getKey(), Math.min(each.getValue().bits(), PAST_WRAPPING)))
                        .toList());
    }

    private static Rule narrowed(Rule rule, List<WidthCondition> more) {
        List<WidthCondition> all = new ArrayList<>(rule.widthConditions());
        for (WidthCondition added : more) {
            boolean implied = added.isFloor()
                    && (added.offset() <= 1
                            || all.stream()
                                    .anyMatch(own -> own.isFloor()
                                            && own.left().equals(added.left())
                                            && own.offset() >= added.offset()));
            if (!implied) {
                all.add(added);
            }
        }
        return rule.withWidthConditions(List.copyOf(all));
    }

    /** The samples have gaps, and a proof may not need a bound that was added for its sake. The given rule's own stay. */
    private EveryWidth withLowestFloors(Rule given, Prover prover) {
        EveryWidth best = this;
        for (WidthCondition floor : rule.widthConditions().reversed()) {
            if (floor.isFloor() && !given.widthConditions().contains(floor)) {
                best = best.lowering(floor, prover);
            }
        }
        return best;
    }

    private EveryWidth lowering(WidthCondition floor, Prover prover) {
        List<WidthCondition> others = new ArrayList<>(rule.widthConditions());
        others.remove(floor);
        for (int bits = 1; bits < floor.offset(); bits++) {
            Rule wider =
                    narrowed(rule.withWidthConditions(others), List.of(WidthCondition.atLeast(floor.left(), bits)));
            Optional<ProofMethod> proof =
                    refuted.stream().anyMatch(widths -> wider.at(widths).isPresent())
                            ? Optional.empty()
                            : prover.proveEveryWidth(wider, Effort.EVERY_WIDTH);
            if (proof.isPresent()) {
                return new EveryWidth(wider, proof.get(), refuted);
            }
        }
        return this;
    }
}
