package dev.foldsmith.parametric;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.solve.Diagrams;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.IntegerSolver;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Proves a rule at all widths that its predicate and its typing admit, without bound, or has no answer. It never refutes.
 * A rule that says nothing at some or all widths, because its conditions cannot hold there, is true there.
 */
public final class WidthProver {

    /** A unit of work buys so many steps on decision diagrams, and so many answers from Z3: a few milliseconds of each. */
    private static final int DIAGRAM_STEPS_PER_WORK = 20_000;

    private static final int ROUNDS_PER_WORK = 3;

    /** The diagrams of so much work take some hundreds of megabytes. */
    private static final int MAX_WORK = 500;

    private WidthProver() {}

    /** What proved the rule, for inputs that are not undef. With no work, Z3 is not asked. */
    public static Optional<ProofMethod> prove(Rule rule, Effort effort) {
        return prove(rule.claim(), rule.widthConditions(), effort);
    }

    /** The same for a claim over width variables. */
    public static Optional<ProofMethod> prove(Claim claim, List<WidthCondition> predicate, Effort effort) {
        try {
            Word violation = Violation.of(new Inputs(), claim, predicate);
            Word goal = Lemmas.about(violation).stream().reduce(violation, Word::and);
            return refute(goal, effort);
        } catch (OutOfReach | Diagrams.TooLarge _) {
            return Optional.empty();
        }
    }

    private static Optional<ProofMethod> refute(Word goal, Effort effort) {
        int work = Math.clamp(effort.work(), 1, MAX_WORK);
        Skeleton skeleton = new Skeleton(goal, new Diagrams(work * DIAGRAM_STEPS_PER_WORK));
        if (skeleton.goal() == Diagrams.FALSE) {
            return Optional.of(ProofMethod.STRUCTURE);
        }
        Unknowns unknowns = goal.owner().unknowns();
        Segments segments = new Segments(skeleton);
        // The lemmas about a division make a large automaton, which integers mostly spare.
        boolean integersFirst = effort.work() > 0 && Products.dividesIn(goal);
        if (!integersFirst && Grid.covers(segments, unknowns.size())) {
            return Optional.of(method(segments, unknowns));
        } else if (effort.work() == 0) {
            return Optional.empty();
        }
        return IntegerSolver.session(effort, solver -> {
            Dialogue dialogue = new Dialogue(solver, goal, segments);
            if (!dialogue.refutes(work * ROUNDS_PER_WORK)) {
                return Optional.empty();
            }
            boolean arithmetic = dialogue.hasProducts() || segments.findings().isEmpty();
            return Optional.of(arithmetic ? ProofMethod.INTEGERS : method(segments, unknowns));
        });
    }

    private static ProofMethod method(Segments segments, Unknowns unknowns) {
        boolean amounts = segments.markers().stream()
                .flatMapToInt(marker -> Arrays.stream(marker.unknowns()))
                .anyMatch(unknown -> !(unknowns.meaning(unknown) instanceof Unknowns.Width));
        return amounts ? ProofMethod.SEGMENTS : ProofMethod.AUTOMATA;
    }
}
