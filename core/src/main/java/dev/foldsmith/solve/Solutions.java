package dev.foldsmith.solve;

import dev.foldsmith.solve.BitOrder.Bit;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The set of all values that make a formula true, which may have quantifiers. It is a decision diagram. */
public final class Solutions {
    private static final int MAX_LEVELS = 1200;

    private final BitBlaster blaster;
    private final int diagram;

    private Solutions(BitBlaster blaster, int diagram) {
        this.blaster = blaster;
        this.diagram = diagram;
    }

    /** Makes the sets of some terms, which share one order of their variables and one limit on work. */
    public interface Space {
        /** Where a truth value holds. It may read only the variables of the space's terms. */
        Solutions of(Term truth);
    }

    /** Decides one term, unless that takes more steps. */
    static Answer satisfy(Term goal, int steps) {
        return ask(List.of(goal), steps, space -> Optional.of(space.of(goal).any()))
                .orElse(Answer.UNDECIDED);
    }

    /** The answer to a question about these terms, unless it takes more steps. */
    public static <T> Optional<T> ask(List<Term> terms, int steps, Function<Space, Optional<T>> question) {
        List<Bit> order = BitOrder.of(terms);
        if (order.size() > MAX_LEVELS) {
            return Optional.empty();
        }
        try {
            BitBlaster blaster = new BitBlaster(order, steps);
            return question.apply(truth -> new Solutions(blaster, blaster.of(truth)[0]));
        } catch (Diagrams.TooLarge _) {
            return Optional.empty();
        }
    }

    public Solutions not() {
        return new Solutions(blaster, diagram ^ 1);
    }

    public Solutions and(Solutions other) {
        return new Solutions(blaster, blaster.diagrams.and(diagram, other.diagram));
    }

    /** The values of the other variables for which some values of the hidden ones are in both sets. */
    public Solutions meets(Solutions other, Predicate<Term> hidden) {
        int[] levels = IntStream.range(0, blaster.order.size())
                .map(level -> hidden.test(blaster.order.get(level).variable()) ? Projection.HIDDEN : level)
                .toArray();
        return new Solutions(
                blaster, new Projection(blaster.diagrams, level -> levels[level]).of(diagram, other.diagram));
    }

    /** The values of the other variables for which some values of the hidden ones are in this set. */
    public Solutions exists(Predicate<Term> hidden) {
        return meets(this, hidden);
    }

    public boolean isEmpty() {
        return diagram == Diagrams.FALSE;
    }

    public Answer any() {
        return blaster.pick(diagram);
    }
}
