package dev.foldsmith.solve;

import dev.foldsmith.solve.BitOrder.Bit;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The set of all values that make a formula true, which may have quantifiers. It is a decision diagram. */
public final class Solutions {
    private final Space space;
    private final int diagram;

    private Solutions(Space space, int diagram) {
        this.space = space;
        this.diagram = diagram;
    }

    /** Makes the sets of some terms, which share one order of their variables and one limit on work. */
    public static final class Space {
        private final List<Bit> order;
        private final BitBlaster blaster;

        private Space(List<Bit> order, int steps) {
            this.order = order;
            this.blaster = new BitBlaster(order, steps);
        }

        /** Where a truth value holds. It may read only the variables of the space's terms. */
        public Solutions of(Term truth) {
            return new Solutions(this, blaster.of(truth)[0]);
        }
    }

    /** The answer to a question about these terms, unless it takes more steps. */
    public static <T> Optional<T> ask(List<Term> terms, int steps, java.util.function.Function<Space, T> question) {
        Term all = terms.stream()
                .map(term -> term.width() == 1 ? term : term.isZero())
                .reduce(Term::concat)
                .orElseThrow();
        List<Bit> order = new ArrayList<>(BitOrder.of(all));
        Set<Term> unordered = new LinkedHashSet<>(Terms.variables(terms));
        order.forEach(bit -> unordered.remove(bit.variable()));
        unordered.forEach(
                variable -> IntStream.range(0, variable.width()).forEach(index -> order.add(new Bit(variable, index))));
        try {
            return order.size() > BitBlaster.MAX_LEVELS
                    ? Optional.empty()
                    : Optional.of(question.apply(new Space(order, steps)));
        } catch (Diagrams.TooLarge _) {
            return Optional.empty();
        }
    }

    public Solutions not() {
        return new Solutions(space, diagram ^ 1);
    }

    public Solutions and(Solutions other) {
        return new Solutions(space, space.blaster.diagrams.and(diagram, other.diagram));
    }

    /** The values of the other variables for which some values of the hidden ones are in both sets. */
    public Solutions meets(Solutions other, Predicate<Term> hidden) {
        int[] levels = IntStream.range(0, space.order.size())
                .map(level -> hidden.test(space.order.get(level).variable()) ? Projection.HIDDEN : level)
                .toArray();
        return new Solutions(
                space, new Projection(space.blaster.diagrams, level -> levels[level]).of(diagram, other.diagram));
    }

    /** The values of the other variables for which some values of the hidden ones are in this set. */
    public Solutions exists(Predicate<Term> hidden) {
        return meets(this, hidden);
    }

    public boolean isEmpty() {
        return diagram == Diagrams.FALSE;
    }

    public Answer any() {
        return space.blaster.pick(diagram);
    }
}
