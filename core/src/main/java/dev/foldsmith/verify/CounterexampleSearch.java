package dev.foldsmith.verify;

import dev.foldsmith.semantics.Execution;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Looks for an input on which no choice of the source's matches the target. A suspect input is one that the guesses so
 * far do not match. It is a counterexample once no choice at all does, and a choice that does joins the guesses.
 */
final class CounterexampleSearch {
    /** Each guess adds a copy of the source to the query. Proofs that need more follow no pattern that guessing finds. */
    private static final int MAX_GUESSES = 24;

    private CounterexampleSearch() {}

    static Answer run(Refinement refinement, Effort effort) {
        return run(refinement, refinement.suspect(), effort);
    }

    /** Among some of the suspect inputs. */
    static Answer run(Refinement refinement, Term among, Effort effort) {
        Term suspect = among;
        for (int guesses = 0; guesses < MAX_GUESSES; guesses++) {
            Answer answer = Shortcuts.satisfy(refinement, suspect, effort);
            if (!(answer instanceof Answer.Found input) || !refinement.sourceChooses()) {
                return answer;
            }
            List<Term> open = new ArrayList<>();
            Answer match = matchingChoice(refinement, input, open, effort);
            if (!(match instanceof Answer.Found choice)) {
                return match instanceof Answer.None ? input : match;
            }
            Iterator<Term> guess = open.stream()
                    .map(each -> generalized(choice.constant(each), refinement.wrong(refinement.source()), input))
                    .iterator();
            Execution again = refinement.runSource(site -> guess.hasNext()
                    ? guess.next().resize(site.width())
                    : refinement.terms().constant(site.width(), 0));
            suspect = suspect.and(refinement.wrong(again)).and(refinement.admissible());
        }
        return Answer.UNDECIDED;
    }

    /** Other choices may read bytes that the input says nothing of. Those are left open too, so that "none" is certain. */
    private static Answer matchingChoice(Refinement refinement, Answer.Found input, List<Term> open, Effort effort) {
        int known = refinement.terms().size();
        Execution free = refinement.runSource(site -> {
            open.add(refinement.terms().variable(site.width()));
            return open.getLast();
        });
        Term matches = refinement.wrong(free).not().and(refinement.assumed());
        return Solver.satisfy(
                refinement.terms().substitute(matches, term -> term.id() < known ? input.constant(term) : term),
                effort);
    }

    /** A variable that has the wide value here is a likelier guess than the value itself. */
    private static Term generalized(Term value, Term among, Answer.Found input) {
        return value.width() <= 2 || value.isZeroConstant()
                ? value
                : Terms.variables(List.of(among)).stream()
                        .filter(variable -> input.constant(variable) == value)
                        .findFirst()
                        .orElse(value);
    }
}
