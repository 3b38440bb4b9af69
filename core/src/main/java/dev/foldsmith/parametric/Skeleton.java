package dev.foldsmith.parametric;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.parametric.Word.Kind;
import dev.foldsmith.solve.Diagrams;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A goal's propositional structure, as a decision diagram over its atoms: comparisons, signs and truth variables. Each
 * atom heads a block of levels, where the automaton keeps the variables that check it.
 */
final class Skeleton {
    /** Room for a thousand inputs and latches an atom, far more than the steps suffice for. */
    static final int BLOCK = 1 << 12;

    private final Diagrams diagrams;
    private final List<Word> atoms = new ArrayList<>();
    private final Map<Word, Integer> truths = new HashMap<>();
    private final int goal;

    Skeleton(Word goal, Diagrams diagrams) {
        this.diagrams = diagrams;
        for (Word word : Words.cone(goal)) {
            if (word.isTruth()) {
                truths.put(word, translate(word));
            }
        }
        this.goal = truth(goal);
    }

    private int translate(Word word) {
        return switch (word.kind()) {
            case LITERAL -> word.is(0) ? Diagrams.FALSE : Diagrams.TRUE;
            case NOT -> truth(word.arg(0)) ^ 1;
            case AND -> diagrams.and(truth(word.arg(0)), truth(word.arg(1)));
            case XOR -> diagrams.xor(truth(word.arg(0)), truth(word.arg(1)));
            case ITE -> diagrams.ite(truth(word.arg(0)), truth(word.arg(1)), truth(word.arg(2)));
            default -> {
                atoms.add(word);
                yield diagrams.variable((atoms.size() - 1) * BLOCK);
            }
        };
    }

    Diagrams diagrams() {
        return diagrams;
    }

    int goal() {
        return goal;
    }

    /** The diagram of a truth value within the goal. */
    int truth(Word word) {
        return requireNonNull(truths.get(word));
    }

    int level(Word atom) {
        return diagrams.level(truth(atom));
    }

    Word atomAt(int level) {
        return atoms.get(level / BLOCK);
    }

    /** The atoms that a diagram depends on, in order. */
    List<Word> support(int diagram) {
        BitSet found = new BitSet();
        collect(diagram, new BitSet(), found);
        return found.stream().mapToObj(atoms::get).toList();
    }

    private void collect(int diagram, BitSet seen, BitSet found) {
        if (diagram > Diagrams.TRUE && !seen.get(diagram >> 1)) {
            seen.set(diagram >> 1);
            int level = diagrams.level(diagram);
            found.set(level / BLOCK);
            collect(diagrams.cofactor(diagram, level, 0), seen, found);
            collect(diagrams.cofactor(diagram, level, 1), seen, found);
        }
    }

    /** The atoms that compare linear forms. */
    List<Word> inequalities() {
        return atoms.stream().filter(atom -> atom.kind() == Kind.NATURAL).toList();
    }

    /** The conjunction that gives each of some atoms, which are in order, its truth. */
    int cube(List<Word> some, Predicate<Word> holds) {
        int cube = Diagrams.TRUE;
        for (Word atom : some.reversed()) {
            cube = diagrams.and(truth(atom) ^ (holds.test(atom) ? 0 : 1), cube);
        }
        return cube;
    }
}
