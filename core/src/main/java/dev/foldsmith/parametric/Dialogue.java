package dev.foldsmith.parametric;

import dev.foldsmith.solve.Diagrams;
import dev.foldsmith.solve.IntegerSolver;
import dev.foldsmith.solve.IntegerSolver.Truth;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Z3 proposes a counterexample that is consistent as far as linear arithmetic tells. A lemma about products, or else the
 * automaton, rules it out with all that are like it, until none is left. They share the unknowns and each atom's truth.
 */
final class Dialogue {
    private final IntegerSolver solver;
    private final IntegerView view;
    private final Monomials monomials;
    private final Segments segments;
    private final Skeleton skeleton;
    private final Map<Integer, Truth> formulas = new HashMap<>();

    Dialogue(IntegerSolver solver, Word goal, Segments segments) {
        this.solver = solver;
        this.view = new IntegerView(solver, goal.owner().unknowns());
        solver.assume(view.truth(goal));
        this.monomials = Products.addTo(view);
        this.segments = segments;
        this.skeleton = segments.skeleton();
        segments.findings().forEach(this::assume);
    }

    boolean hasProducts() {
        return !monomials.multiples().isEmpty();
    }

    /** Whether the goal is shown to be false within so many rounds. */
    boolean refutes(int rounds) {
        List<Word> atoms = segments.atoms();
        for (int round = 0; round <= rounds; round++) {
            IntegerSolver.Outcome outcome = solver.check();
            if (!(outcome instanceof IntegerSolver.Model model)) {
                return outcome instanceof IntegerSolver.Contradiction;
            } else if (monomials.contradict(model)) {
                continue;
            }
            Map<Integer, BigInteger> point = new HashMap<>();
            Optional<Segments.Finding> finding = segments.exclude(
                    unknown -> point.computeIfAbsent(unknown, _ -> model.value(view.unknown(unknown))),
                    skeleton.cube(atoms, atom -> model.holds(view.truth(atom))));
            if (finding.isEmpty()) {
                return false;
            }
            assume(finding.get());
        }
        return false;
    }

    private void assume(Segments.Finding finding) {
        Truth clause = formula(finding.guesses());
        for (Linear form : finding.guard()) {
            clause = clause.or(view.form(form).below(0));
        }
        solver.assume(clause);
    }

    private Truth formula(int diagram) {
        Truth known = formulas.get(diagram);
        if (known == null) {
            Diagrams diagrams = skeleton.diagrams();
            int level = diagrams.level(diagram);
            known = diagram == Diagrams.FALSE || diagram == Diagrams.TRUE
                    ? solver.constant(diagram == Diagrams.TRUE)
                    : view.truth(skeleton.atomAt(level))
                            .ite(
                                    formula(diagrams.cofactor(diagram, level, 1)),
                                    formula(diagrams.cofactor(diagram, level, 0)));
            formulas.put(diagram, known);
        }
        return known;
    }
}
