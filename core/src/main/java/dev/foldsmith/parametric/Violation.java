package dev.foldsmith.parametric;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.parametric.Run.Lane;
import dev.foldsmith.rule.WidthCondition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** States what a counterexample to a claim over width variables would be, as {@code semantics.Refinement} does for one width. */
final class Violation {
    /** Up to so many freezes of truth values in the source, each combination of their results is tried. */
    private static final int MAX_COMBINED_CHOICES = 4;

    private final Inputs inputs;
    private final Words words;
    private final Claim claim;
    /** The last choice of the target's for each frozen word. */
    private final Map<Word, Word> targetChoices = new LinkedHashMap<>();

    private final Run target;
    private final List<Lane> targetResult;

    private Violation(Inputs inputs, Claim claim) {
        this.inputs = inputs;
        this.words = inputs.words();
        this.claim = claim;
        this.target = new Run(inputs, frozen -> {
            Word choice = words.variable(frozen.width());
            targetChoices.put(frozen, choice);
            return choice;
        });
        this.targetResult = target.execute(claim.pair().target());
    }

    /** A truth value that holds of every counterexample, undef aside. */
    static Word of(Inputs inputs, Claim claim, List<WidthCondition> predicate) {
        requireSameSignature(claim);
        predicate.forEach(inputs::require);
        claim.pair().instructions().forEach(inputs::requireWellTyped);
        Violation violation = new Violation(inputs, claim);
        Word found = claim.conditions().stream().map(violation::holds).reduce(violation.wrong(), Word::and);
        return found.and(inputs.admitted());
    }

    /** A parameter's attribute is a promise by the caller, which a target cannot add. */
    private static void requireSameSignature(Claim claim) {
        List<Parameter> source = claim.pair().source().parameters();
        boolean same =
                claim.pair().source().returnType().equals(claim.pair().target().returnType())
                        && claim.pair().target().parameters().stream()
                                .allMatch(parameter -> source.stream()
                                        .anyMatch(own -> own.variable().equals(parameter.variable())
                                                && (own.variable().constant()
                                                        || own.attributes().implies(parameter.attributes()))));
        if (!same) {
            throw new OutOfReach("a target with another signature");
        }
    }

    private Word holds(Value condition) {
        Run run = new Run(inputs, frozen -> words.variable(frozen.width()));
        Lane lane = run.lanes(condition).getFirst();
        Word holds = lane.bits().and(lane.poison().or(run.undefined()).not());
        for (Variable input : Graph.inputs(condition)) {
            holds = holds.or(inputs.lane(input).poison());
        }
        return holds;
    }

    /** The source needs only some choice to match, so a counterexample defeats each guess. */
    private Word wrong() {
        List<Word> frozen = new ArrayList<>();
        Word wrong = wrong(bits -> {
            frozen.add(bits);
            return asTarget(bits);
        });
        if (frozen.isEmpty()) {
            return wrong;
        } else if (frozen.size() <= MAX_COMBINED_CHOICES && frozen.stream().allMatch(Word::isTruth)) {
            return IntStream.range(0, 1 << frozen.size())
                    .mapToObj(this::wrongUnder)
                    .reduce(wrong, Word::and);
        }
        Word result = targetResult.getFirst().bits();
        return wrong.and(wrong(bits -> bits.like(0)))
                .and(wrong(bits -> bits.like(-1)))
                .and(wrong(bits -> result.width().equals(bits.width()) ? result : bits.like(0)));
    }

    private Word wrongUnder(int combination) {
        int[] made = {0};
        return wrong(bits -> bits.like((combination >> made[0]++) & 1));
    }

    /** What the target chose for the same bits, else for others of that width. */
    private Word asTarget(Word frozen) {
        return targetChoices.getOrDefault(
                frozen,
                targetChoices.values().stream()
                        .filter(choice -> choice.width().equals(frozen.width()))
                        .findFirst()
                        .orElse(frozen.like(0)));
    }

    private Word wrong(UnaryOperator<Word> choices) {
        Run source = new Run(inputs, choices);
        List<Lane> result = source.execute(claim.pair().source());
        Word wrong = target.undefined();
        for (int i = 0; i < result.size(); i++) {
            Lane before = result.get(i);
            Lane after = targetResult.get(i);
            wrong = wrong.or(
                    before.poison().not().and(after.poison().or(before.bits().ne(after.bits()))));
        }
        return source.undefined().not().and(wrong);
    }
}
