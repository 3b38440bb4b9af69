package dev.foldsmith.solve;

import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Decides a term by cases on a variable that steers a shift, a product or a quotient and has few values, as a shift amount
 * or a power of two has. With a constant in its place, the operation is mere wiring.
 */
final class CaseSplit {
    /** The powers of two of 64 bits, their negations, and a few more. */
    private static final int MOST_VALUES = 132;

    /** Most cases take a fraction of a millisecond, and a usual width then gets two full splits of 64 bits. */
    private static final int CASES_PER_WORK = 6;

    /** About a millisecond. A case that needs more is split again. */
    private static final int STEPS_PER_CASE = 20_000;

    /** Enough for the conditions on one variable of 64 bits, and to take its values out one by one. */
    private static final int STEPS_FOR_VALUES = 150_000;

    private long casesLeft;

    private record Cases(Term variable, List<BigInteger> values) {}

    private CaseSplit(Effort effort) {
        this.casesLeft = CASES_PER_WORK * effort.work();
    }

    static Answer satisfy(Term goal, Effort effort) {
        return effort.work() == 0
                ? Answer.UNDECIDED
                : new CaseSplit(effort).split(goal).orElse(Answer.UNDECIDED);
    }

    /** Empty where there is nothing to split on. A variable that an earlier case has fixed is worth a case too. */
    private Optional<Answer> split(Term goal) {
        List<Term> steering = steering(goal);
        if (steering.isEmpty()) {
            return Optional.empty();
        }
        return Terms.variables(List.of(goal)).stream()
                .filter(variable -> variable.width() > 1)
                .flatMap(variable -> values(variable, goal, steering.contains(variable) ? MOST_VALUES : 1)
                        .map(values -> new Cases(variable, values))
                        .stream())
                .min(Comparator.comparingInt(cases -> cases.values().size()))
                .map(cases -> decide(goal, cases));
    }

    /** The first open case ends the attempt. */
    private Answer decide(Term goal, Cases cases) {
        casesLeft -= cases.values().size();

        if (casesLeft < 0) {
            return Answer.UNDECIDED;
        }
        for (BigInteger value : cases.values()) {
            Term constant = goal.owner().constant(cases.variable().width(), value);
            Answer answer = decide(goal.owner().substitute(goal, term -> term == cases.variable() ? constant : term));
            if (answer instanceof Answer.Found found) {
                Map<Term, BigInteger> values = new HashMap<>(found.values());
                values.put(cases.variable(), value);
                return new Answer.Found(values);
            } else if (answer instanceof Answer.Undecided) {
                return answer;
            }
        }
        return Answer.NONE;
    }

    private Answer decide(Term goal) {
        Answer answer = Solutions.satisfy(goal, STEPS_PER_CASE);
        return answer instanceof Answer.Undecided
                ? split(goal).orElseGet(() -> Arithmetic.refute(goal, Effort.GLANCE))
                : answer;
    }

    private static List<Term> steering(Term goal) {
        List<Term> operands = new ArrayList<>();
        for (Term term : Terms.cone(List.of(goal))) {
            switch (term.kind()) {
                case SHL, LSHR, ASHR, UDIV, SDIV, UREM, SREM -> operands.add(term.arg(1));
                case MUL, UMULO, SMULO -> operands.addAll(List.of(term.arg(0), term.arg(1)));
                default -> {}
            }
        }
        return Terms.variables(operands);
    }

    /** Every value that the variable has in a solution, and perhaps more, unless those are more than so many. */
    private static Optional<List<BigInteger>> values(Term variable, Term goal, int most) {
        Term bound = bound(variable, goal);
        return Solutions.ask(List.of(bound, variable), STEPS_FOR_VALUES, space -> {
            List<BigInteger> values = new ArrayList<>();
            Solutions left = space.of(bound).exists(other -> other != variable);
            while (values.size() <= most && left.any() instanceof Answer.Found found) {
                values.add(found.evaluate(variable));
                left = left.and(space.of(variable.ne(found.constant(variable))));
            }
            return Optional.of(values).filter(_ -> values.size() <= most);
        });
    }

    /** The goal with any truth value in place of each test that reads another variable. */
    private static Term bound(Term variable, Term goal) {
        Set<Term> foreign = new HashSet<>();
        for (Term term : Terms.cone(List.of(goal))) {
            if (term.kind() == Term.Kind.VARIABLE
                    ? term != variable
                    : IntStream.range(0, term.arity()).mapToObj(term::arg).anyMatch(foreign::contains)) {
                foreign.add(term);
            }
        }
        return goal.owner()
                .substitute(
                        goal,
                        term -> foreign.contains(term)
                                        && term.width() == 1
                                        && term.arity() > 0
                                        && term.arg(0).width() > 1
                                ? goal.owner().variable(1)
                                : term);
    }
}
