package dev.foldsmith.proof;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Type;
import dev.foldsmith.rule.AdmittedWidths;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthPredicate;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges a rule as it is written, whatever its evidence says. It is valid only where each width that it admits is proved.
 * Without one proof for all, they are tried narrowest first. A job would narrow the width predicate of a rule that fails
 * somewhere. Here such a rule is invalid.
 *
 * @param proved the widths that were proved one by one
 * @param undecided the widths that were tried without an answer
 * @param refuted the narrowest widths at which the rule was found to fail
 * @param described the proved widths in words
 */
public record WidthSweep(
        Verdict verdict,
        List<Widths> proved,
        List<Widths> undecided,
        @Nullable Widths refuted,
        String described) {
    private static final List<Type> PRECISIONS = List.of(Type.HALF, Type.BFLOAT, Type.FLOAT, Type.DOUBLE);

    /** The widths that compilers meet, which get the solver. */
    private static final Set<Integer> USUAL = Set.of(16, 32, 64, 128);

    /** Up to here the solver is quick, and a lone variable is tried at each width up to {@link #DENSE}. */
    private static final int SMALL = 8;

    private static final int DENSE = 64;

    /** Odd sizes, and both sides of the sizes at which a count of bits needs one more bit. */
    private static final List<Integer> SPARSE =
            List.of(1, 2, 3, 4, 8, 16, 32, 64, 65, 96, 127, 128, 129, 256, 257, 1024);

    /** Beyond a job's own, several variables are tried at this many combinations, which takes some seconds. */
    private static final int MAX_COMBINATIONS = 200;

    /** The effort is for each width that gets the solver. After a time-out, wider ones are only tested. */
    public static WidthSweep of(Rule rule, Prover prover, Effort effort) {
        return prover.proveEveryWidth(rule, effort.work() == 0 ? effort : Effort.EVERY_WIDTH)
                .map(_ -> new WidthSweep(
                        new Verdict.Proved(prover.isUndefSafeAtEveryWidth(rule), BuiltinVerifier.NAME),
                        List.of(),
                        List.of(),
                        null,
                        WidthPredicate.describe(rule.widthConditions())))
                .orElseGet(() -> oneByOne(rule, prover, effort));
    }

    public WidthSweep(Verdict verdict, List<Widths> proved, List<Widths> undecided, @Nullable Widths refuted) {
        this(verdict, proved, undecided, refuted, Evidence.describe(proved));
    }

    /** Whether no width that the rule admits is left unproved. */
    public boolean everyWidth() {
        return verdict.holds();
    }

    private static WidthSweep oneByOne(Rule rule, Verifier verifier, Effort effort) {
        List<Widths> proved = new ArrayList<>();
        List<Widths> undecided = new ArrayList<>();
        List<Widths> tooHard = new ArrayList<>();
        int below = 0;
        Verdict weakest = null;
        Verdict open = new Verdict.Unknown("the rule admits none of the widths that were tried", "");
        for (Widths widths : plan(rule)) {
            Optional<Claim> claim = rule.at(widths);
            if (claim.isEmpty()) {
                continue;
            }
            boolean solve = deservesSolver(widths, rule) && tooHard.stream().noneMatch(hard -> hard.isWithin(widths));
            boolean undefSafe = weakest == null || weakest.kind() == Verdict.Kind.VALID;
            Verdict verdict = verifier.verify(claim.get(), solve ? effort : Effort.WITHOUT_Z3, undefSafe);
            if (verdict.kind() == Verdict.Kind.INVALID) {
                Reduction.Attempt first = narrowest(rule, verifier, below, new Reduction.Attempt(widths, verdict));
                return new WidthSweep(located(first.verdict(), first.widths()), proved, undecided, first.widths());
            } else if (verdict.holds()) {
                proved.add(widths);
                weakest = undefSafe ? verdict : weakest;
            } else {
                open = undecided.isEmpty() ? located(verdict, widths) : open;
                undecided.add(widths);
                if (solve) {
                    tooHard.add(widths);
                }
            }
            below = widths.largest();
        }
        if (weakest == null || !undecided.isEmpty()) {
            return new WidthSweep(open, proved, undecided, null);
        }
        Verdict verdict = wasTriedEverywhere(rule)
                ? weakest
                : new Verdict.Unknown("there is no proof for every width, and no counterexample", weakest.prover());
        return new WidthSweep(verdict, proved, undecided, null);
    }

    /** Where a lone integer starts to fail, by bisection between the last size that was tried and a refutation. */
    private static Reduction.Attempt narrowest(Rule rule, Verifier verifier, int below, Reduction.Attempt refutation) {
        int middle = (below + refutation.widths().largest()) / 2;
        if (middle <= below || !hasLoneInteger(rule)) {
            return refutation;
        }
        Widths widths = refutation.widths().map(_ -> new Type.Int(middle));
        return rule.at(widths)
                .map(claim -> verifier.verify(claim, Effort.WITHOUT_Z3, false))
                .filter(verdict -> verdict.kind() == Verdict.Kind.INVALID)
                .map(verdict -> narrowest(rule, verifier, below, new Reduction.Attempt(widths, verdict)))
                .orElseGet(() -> narrowest(rule, verifier, middle, refutation));
    }

    private static boolean hasLoneInteger(Rule rule) {
        Collection<Type> types = rule.instanceWidths().types().values();
        return types.size() == 1 && types.stream().allMatch(Type::isInteger);
    }

    private static Verdict located(Verdict verdict, Widths widths) {
        String reason = (widths.equals(Widths.NONE) ? "" : "at " + widths + ", ") + verdict.reason();
        return switch (verdict) {
            case Verdict.Refuted refuted ->
                new Verdict.Refuted(refuted.example().withFailure(reason), verdict.prover());
            case Verdict.InDoubt doubt -> new Verdict.InDoubt(doubt.example().withFailure(reason), verdict.prover());
            case Verdict.Unknown _ -> new Verdict.Unknown(reason, verdict.prover());
            case Verdict.Unsupported _ -> new Verdict.Unsupported(reason, verdict.prover());
            case Verdict.Proved _, Verdict.RefutedByUndef _ -> verdict;
        };
    }

    private static boolean deservesSolver(Widths widths, Rule rule) {
        return widths.equals(rule.instanceWidths())
                || widths.types().values().stream()
                        .allMatch(type -> type.bits() <= SMALL || USUAL.contains(type.bits()));
    }

    /** Whether the rule has a few floats at most, or one integer that its predicate keeps where each width is tried. */
    private static boolean wasTriedEverywhere(Rule rule) {
        Collection<Type> types = rule.instanceWidths().types().values();
        return (types.stream().allMatch(Type::isFloat) && Math.pow(PRECISIONS.size(), types.size()) <= MAX_COMBINATIONS)
                || (hasLoneInteger(rule)
                        && rule.widthConditions().stream()
                                .anyMatch(condition -> condition.isCeiling() && condition.offset() <= DENSE));
    }

    private static Set<Widths> plan(Rule rule) {
        Set<String> variables = rule.instanceWidths().types().keySet();
        List<Integer> sizes = Stream.of(
                        SPARSE.stream(),
                        AdmittedWidths.sizesNearBounds(rule).stream(),
                        IntStream.rangeClosed(1, variables.size() == 1 ? DENSE : 0)
                                .boxed())
                .flatMap(each -> each)
                .distinct()
                .toList();
        List<Widths> admitted = AdmittedWidths.combinations(rule, sizes, PRECISIONS).stream()
                .filter(widths -> rule.at(widths).isPresent())
                .sorted()
                .toList();
        int stride = Math.ceilDiv(admitted.size(), MAX_COMBINATIONS);
        Set<Widths> plan = new TreeSet<>();
        IntStream.range(0, admitted.size()).filter(i -> i % stride == 0).forEach(i -> plan.add(admitted.get(i)));
        WidthPlan.of(rule.with(Evidence.NONE), false, List.of()).forEach(chunk -> plan.addAll(chunk.widths()));
        plan.add(rule.instanceWidths());
        return plan;
    }
}
