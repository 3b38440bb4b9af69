package dev.foldsmith.discover;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.Operator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counterexample-guided synthesis, cheapest first. Expressions are enumerated bottom up from the inputs and the values
 * of the best program so far, and merged where a few working examples do not tell them apart. Each may stand for the
 * result or for an inner value, alone, under an {@link Ending} or in one of the {@link Joins}. A candidate that fails on
 * another example adds it to the working ones, and the enumeration starts again.
 */
final class Synthesis {
    private static final int MAX_PASSES = 12;
    private static final int MAX_PARTS = 12;
    private static final int MAX_REFITS = 8;
    private static final int SMALL_CONSTANTS = 8;

    private final Specification specification;
    private final Finalists finalists;
    private long work;

    /** The work is the number of expressions that may be enumerated in the second level. */
    Synthesis(Specification specification, Finalists finalists, long work) {
        this.specification = specification;
        this.finalists = finalists;
        this.work = work;
    }

    void run() {
        for (int pass = 0; pass < MAX_PASSES && !finalists.isSettled(); pass++) {
            if (!new Pass(pass >= MAX_PASSES / 2).isOvertaken()) {
                return;
            }
        }
    }

    /** One enumeration, for one best program and one set of working examples. */
    private final class Pass {
        private final Value base = finalists.best();
        private final Examples working = finalists.working();
        private final Components components = new Components(specification, base);
        private final List<Place> places = new ArrayList<>();
        private final Map<Long, Integer> cheapest = new HashMap<>();
        private final List<Piece> pieces = new ArrayList<>();
        private final int lessons = finalists.lessons();

        /** Whether it goes on in spite of new counterexamples. */
        private final boolean patient;

        /** A goal on the working examples, and the way to the same on all examples. */
        private record Place(Value part, boolean choice, Goal goal, int contextCost) {}

        private final IdentityHashMap<Place, Optional<Goal>> fullGoals = new IdentityHashMap<>();
        private @Nullable Examples fullGoalsOf;

        Pass(boolean patient) {
            this.patient = patient;
        }

        /** Whether it stopped because a better program or better examples turned up. */
        boolean isOvertaken() {
            List<Value> parts = Graph.values(List.of(base)).reversed().stream()
                    .filter(value -> value.type().isInteger() && (value instanceof Instruction || value.equals(base)))
                    .limit(MAX_PARTS)
                    .toList();
            parts.forEach(this::addPlaces);
            Stream.concat(components.inputs.stream(), parts.reversed().stream())
                    .forEach(value -> add(value, Estimate.of(value), places, true));
            List<Piece> leaves = List.copyOf(pieces);
            parts.forEach(part -> substitute(part, leaves));
            if (isStale()) {
                return true;
            }
            leaves.forEach(leaf ->
                    grow(leaf, leaves, Integer.MAX_VALUE, value -> add(value, Estimate.of(value), places, true)));
            pieces.sort(Comparator.comparingInt(Piece::cost));
            for (Place place : places) {
                if (!finalists.isSettled()) {
                    new Joins(
                                    place.goal(),
                                    pieces,
                                    value -> finalists.offer(
                                            place.goal().context().apply(value), Method.SYNTHESIS))
                            .run();
                }
            }
            if (isStale()) {
                return true;
            }
            List<Place> outermost =
                    places.stream().filter(place -> place.part().equals(base)).toList();
            for (Piece piece : pieces) {
                if (work <= 0 || piece.cost() + 1 >= finalists.bestCost() || finalists.isSettled()) {
                    break;
                } else if (!leaves.contains(piece)) {
                    grow(piece, leaves, SMALL_CONSTANTS, value -> {
                        work--;
                        add(value, Estimate.of(value), outermost, false);
                    });
                }
            }
            return isStale() && work > 0;
        }

        private boolean isStale() {
            return !finalists.best().equals(base) || (!patient && finalists.lessons() > lessons);
        }

        private void addPlaces(Value part) {
            Goal goal = Goal.inside(base, part, working);
            Literal some = goal.literal(goal.rows().length == 0 ? 0 : goal.wanted()[goal.rows()[0]]);
            finalists.offer(goal.context().apply(some), Method.SYNTHESIS);
            if (goal.rows().length > 0) {
                int contextCost = Estimate.of(goal.context().apply(some));
                places.add(new Place(part, false, goal, contextCost));
                goal.asChoice().ifPresent(choice -> places.add(new Place(part, true, choice, contextCost + 1)));
            }
        }

        /** The rest of the program may hide a difference, as where it masks bits, so these are tried in full. */
        private void substitute(Value part, List<Piece> leaves) {
            Stream.concat(
                            leaves.stream().map(Piece::value),
                            components.constants(part.type()).stream().limit(SMALL_CONSTANTS))
                    .filter(other -> other.type().equals(part.type()) && !other.equals(part))
                    .forEach(other ->
                            finalists.offer(Substitution.of(Map.of(part, other)).apply(base), Method.SYNTHESIS));
        }

        /** Each operator on the piece and, where it takes two operands, on a leaf or a constant. */
        private void grow(Piece piece, List<Piece> leaves, int constants, Consumer<Value> next) {
            List<Value> others = Stream.concat(
                            leaves.stream()
                                    .map(Piece::value)
                                    .filter(other -> other.type().equals(piece.type())),
                            components.constants(piece.type()).stream().limit(constants))
                    .toList();
            for (Operator operator : components.operators(piece.type())) {
                if (operator.operands().size() == 1) {
                    next.accept(operator.build(List.of(piece.value())));
                    continue;
                }
                for (Value other : others) {
                    next.accept(operator.build(List.of(piece.value(), other)));
                    if (!operator.op().isCommutative()) {
                        next.accept(operator.build(List.of(other, piece.value())));
                    }
                }
            }
        }

        private void add(Value value, int cost, List<Place> tried, boolean keep) {
            if (!finalists.admits(cost)) {
                return;
            }
            long[] column = working.compute(value);
            if (isUniform(column)) {
                return;
            }
            long fingerprint = Piece.fingerprint(value.type(), column);
            Integer known = cheapest.get(fingerprint);
            boolean fresh = known == null || cost < known;
            if (fresh) {
                cheapest.put(fingerprint, cost);
                if (keep) {
                    pieces.add(new Piece(value, column, cost));
                }
            }
            for (Place place : tried) {
                if ((fresh || (keep && Objects.equals(known, cost)))
                        && finalists.admits(cost + place.contextCost() / 2)) {
                    for (Ending ending :
                            Ending.between(value.type(), place.goal().type())) {
                        if (!ending.guesses(value, column, place.goal()).isEmpty()) {
                            fit(ending, value, place);
                        }
                    }
                }
            }
        }

        /** Solves an ending's constants again on all examples, and again after each of the verifier's counterexamples. */
        private void fit(Ending ending, Value value, Place place) {
            boolean plausible = ending.guesses(value, working.column(value), place.goal()).stream()
                    .anyMatch(guess -> place.goal().isMetBy(working.compute(guess))
                            && finalists.admits(
                                    Estimate.of(place.goal().context().apply(guess))));
            for (int refit = 0; plausible && refit < MAX_REFITS; refit++) {
                Examples all = finalists.examples();
                Goal goal = fullGoal(place, all).orElse(null);
                if (goal == null) {
                    return;
                }
                Optional<Value> guess = ending.guesses(value, all.column(value), goal).stream()
                        .filter(each -> goal.isMetBy(all.compute(each)))
                        .findFirst();
                guess.ifPresent(each -> finalists.offer(goal.context().apply(each), Method.SYNTHESIS));
                plausible = guess.isPresent() && !finalists.examples().equals(all);
            }
        }

        private Optional<Goal> fullGoal(Place place, Examples all) {
            if (!all.equals(fullGoalsOf)) {
                fullGoals.clear();
                fullGoalsOf = all;
            }
            return fullGoals.computeIfAbsent(place, _ -> {
                Goal goal = Goal.inside(base, place.part(), all);
                return place.choice() ? goal.asChoice() : Optional.of(goal);
            });
        }
    }

    private static boolean isUniform(long[] column) {
        for (long value : column) {
            if (value != column[0]) {
                return false;
            }
        }
        return true;
    }
}
