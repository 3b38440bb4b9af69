package dev.foldsmith.solve;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.List;
import java.util.Map;

/** Tries the decision procedures on a term, cheapest first. The same term and effort give the same answer. */
public final class Solver {
    private static final int QUICK_TESTS = 64;
    private static final long QUICK_NANOS = 200_000;
    private static final long THOROUGH_NANOS = 1_500_000;
    private static final int DIAGRAM_STEPS = 120_000;

    private static final List<Procedure> PROCEDURES = List.of(
            (_, _, testing) -> testing.exhaust(QUICK_NANOS),
            (_, _, testing) -> testing.sample(QUICK_TESTS),
            (goal, effort, _) -> Solutions.satisfy(goal, diagramSteps(goal, effort)),
            (_, _, testing) -> testing.sampleFor(THOROUGH_NANOS),
            (_, effort, testing) -> testing.exhaust(THOROUGH_NANOS * 4 + effort.work() * 200_000),
            (goal, effort, _) -> CaseSplit.satisfy(goal, effort),
            (goal, effort, _) -> Arithmetic.refute(goal, effort),
            (goal, effort, _) -> Z3.satisfy(goal, effort));

    /** A decision procedure. Those that evaluate the goal share its compiled form. */
    private interface Procedure {
        Answer decide(Term goal, Effort effort, Testing testing);
    }

    private Solver() {}

    /** Z3 gives up once all its queries in this process together hold more than this. */
    public static void capMemory(int megabytes) {
        Z3.memoryMegabytes = megabytes;
    }

    /** Z3 leaves undecided every query that it is working on in this process. */
    public static void interrupt() {
        Z3.interrupt();
    }

    /**
     * Diagrams of sums, comparisons and bitwise operations grow linearly, so more steps are well spent. With a shift by a
     * variable they are small or hopeless, and with a wide product of variables they are hopeless.
     */
    private static int diagramSteps(Term goal, Effort effort) {
        int work = (int) Math.min(effort.work(), 400);
        int modest = DIAGRAM_STEPS + work * 500;
        int steps = 3 * DIAGRAM_STEPS + work * 4000;
        for (Term term : Terms.cone(List.of(goal))) {
            steps = switch (term.kind()) {
                case MUL, UDIV, UREM, SDIV, SREM, UMULO, SMULO ->
                    Math.min(
                            steps, term.arg(1).isConstant() || term.arg(1).width() <= 12 ? modest : DIAGRAM_STEPS / 20);
                case SHL, LSHR, ASHR -> Math.min(steps, modest);
                default -> steps;
            };
        }
        return steps;
    }

    /** Looks for values by evaluation alone. */
    public static Answer test(Term goal) {
        return goal.isConstant() ? satisfy(goal, Effort.WITHOUT_Z3) : new Testing(goal).sampleFor(THOROUGH_NANOS / 2);
    }

    public static Answer satisfy(Term goal, Effort effort) {
        if (goal.isConstant()) {
            return goal.isZeroConstant() ? Answer.NONE : new Answer.Found(Map.of());
        }
        Testing testing = new Testing(goal);
        for (Procedure procedure : PROCEDURES) {
            Answer answer = procedure.decide(goal, effort, testing);
            if (!(answer instanceof Answer.Undecided)) {
                return answer;
            }
            Deadline.check();
        }
        return Answer.UNDECIDED;
    }
}
