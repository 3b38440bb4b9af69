package dev.foldsmith.discover;

import dev.foldsmith.discover.MeetInTheMiddle.Piece;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.Enumerator;
import dev.foldsmith.learn.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counterexample-guided synthesis, cheapest first. Expressions are enumerated bottom up from the inputs and the values
 * of the best program so far, and merged where a few working examples do not tell them apart. Each may stand for the
 * result or for an inner value, alone, under a {@link ConstantTemplate} or by {@link MeetInTheMiddle}. A candidate that fails on
 * another example adds it to the working ones, and the enumeration starts again.
 */
final class Synthesis {
    /** In the second half of them, a counterexample no longer restarts the enumeration, so that one gets to its end. */
    private static final int MAX_PASSES = 12;
    /** Each counterexample moves a bound only part of the way to the right one. */
    private static final int MAX_REFITS = 8;
    /** How many of the likeliest constants the second level and plain substitution use. */
    private static final int SMALL_CONSTANTS = 8;

    private final Specification specification;
    private final Finalists finalists;
    private final Estimate estimate;
    private long work;

    /** The work is the number of expressions that may be enumerated in the second level. */
    Synthesis(Specification specification, Finalists finalists, long work) {
        this.specification = specification;
        this.finalists = finalists;
        this.estimate = specification.estimate();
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
    private final class Pass implements Enumerator.Cost {
        private final Value base = finalists.best();
        private final Examples working = finalists.working();
        private final ProgramGrammar grammar = new ProgramGrammar(specification, base);
        private final List<Place> places = new ArrayList<>();

        private final int lessons = finalists.lessons();

        /** Whether it goes on in spite of new counterexamples. */
        private final boolean patient;

        /**
         * A goal on the working examples, and the way from the part's own goal to it on any examples.
         *
         * @param beside prices what is added to the rest of the program, which costs {@code contextCost}
         */
        private record Place(
                Value part,
                BiFunction<Goal, Examples, Optional<Goal>> view,
                Goal goal,
                int contextCost,
                Estimate beside) {
            /** The least that a program costs with the expression in this place. */
            int costWith(Expr expr) {
                return contextCost + beside.of(expr.value());
            }
        }

        private final IdentityHashMap<Place, Optional<Goal>> fullGoals = new IdentityHashMap<>();
        private @Nullable Examples fullGoalsOf;

        Pass(boolean patient) {
            this.patient = patient;
        }

        @Override
        public int of(Expr expr) {
            return estimate.of(expr.value());
        }

        @Override
        public boolean isAffordable(int cost) {
            return finalists.admits(cost);
        }

        /** Whether it stopped because a better program or better examples turned up. */
        boolean isOvertaken() {
            grammar.parts.stream()
                    .filter(part -> part.type().isNumber() || part.equals(base))
                    .forEach(this::addPlaces);
            Enumerator enumerator = new Enumerator(grammar, this, List.of(working));
            List<Expr> leaves = enumerator.level(0, triedAt(places));
            List<Expr> likely = leaves.stream()
                    .filter(leaf -> grammar.constants(leaf.type()).stream()
                            .skip(SMALL_CONSTANTS)
                            .noneMatch(leaf.value()::equals))
                    .toList();
            grammar.parts.forEach(part -> substitute(part, likely));
            if (isStale() || !finalists.admitsUpFrom(1)) {
                return isStale();
            }
            List<Piece> pieces = Stream.concat(leaves.stream(), enumerator.level(1, triedAt(places)).stream())
                    .sorted(Comparator.comparingInt(Expr::cost))
                    .map(expr -> new Piece(expr, working.column(expr)))
                    .filter(piece -> !isUniform(piece.column()))
                    .toList();
            for (Place place : places) {
                if (!finalists.isSettled() && finalists.admitsUpFrom(place.contextCost() + 1)) {
                    List<Piece> affordable = pieces.stream()
                            .filter(piece -> finalists.admitsUpFrom(place.costWith(piece.expr()) + 1))
                            .toList();
                    new MeetInTheMiddle(place.goal(), affordable, value -> offer(place.goal(), value)).run();
                }
            }
            if (isStale()) {
                return true;
            }
            Enumerator.Listener outermost = triedAt(
                    places.stream().filter(place -> place.part().equals(base)).toList());
            for (Piece piece : pieces) {
                if (work <= 0 || piece.expr().cost() + 1 >= finalists.bestCost() || finalists.isSettled()) {
                    break;
                } else if (!leaves.contains(piece.expr())) {
                    work -= enumerator.extend(piece.expr(), likely, outermost);
                }
            }
            return isStale() && work > 0;
        }

        private void offer(Goal goal, Value part) {
            finalists.offer(goal.context().apply(part), Method.SYNTHESIS);
        }

        private boolean isStale() {
            return !finalists.best().equals(base) || (!patient && finalists.lessons() > lessons);
        }

        private void addPlaces(Value part) {
            Goal goal = Goal.inside(base, part, working);
            Literal some = goal.literal(goal.rows().length == 0 ? 0 : goal.wanted()[goal.rows()[0]]);
            offer(goal, some);
            if (goal.rows().length > 0) {
                Value context = goal.context().apply(some);
                addPlace(part, goal, context, 0, (own, _) -> Optional.of(own));
                addPlace(part, goal, context, 1, (own, _) -> own.asChoice());
                for (Value pointer : part.type().equals(Type.PTR) ? grammar.pointers() : List.<Value>of()) {
                    if (!pointer.equals(part)) {
                        addPlace(
                                part,
                                goal,
                                context,
                                0,
                                (own, examples) -> Optional.of(own.asOffset(pointer, examples)));
                    }
                }
            }
        }

        private void addPlace(
                Value part, Goal own, Value context, int viewCost, BiFunction<Goal, Examples, Optional<Goal>> view) {
            int cost = estimate.of(context) + viewCost;
            view.apply(own, working)
                    .filter(_ -> finalists.admitsUpFrom(cost))
                    .ifPresent(goal -> places.add(new Place(part, view, goal, cost, estimate.beside(context))));
        }

        /** The rest of the program may hide a difference, as where it masks bits, so these are tried in full. */
        private void substitute(Value part, List<Expr> leaves) {
            leaves.stream()
                    .map(Expr::value)
                    .filter(other -> other.type().equals(part.type()) && !other.equals(part))
                    .forEach(other ->
                            finalists.offer(Substitution.of(Map.of(part, other)).apply(base), Method.SYNTHESIS));
        }

        /** Tries each expression at these places, under each template that leads to the place's type. */
        private Enumerator.Listener triedAt(List<Place> tried) {
            return (expr, column) -> {
                for (Place place : isUniform(column) ? List.<Place>of() : tried) {
                    List<ConstantTemplate> templates =
                            ConstantTemplate.between(expr.type(), place.goal().type());
                    if (!templates.isEmpty()) {
                        int cost = place.costWith(expr);
                        for (ConstantTemplate template : templates) {
                            if (!finalists.admitsUpFrom(template == ConstantTemplate.NONE ? cost : cost + 1)) {
                                break;
                            }
                            List<Value> guesses = template.guesses(expr.value(), column, place.goal());
                            if (!guesses.isEmpty()
                                    && guesses.stream().anyMatch(guess -> isPlausible(guess, place.goal()))) {
                                fit(template, expr.value(), place);
                            }
                        }
                    }
                }
            };
        }

        private boolean isPlausible(Value guess, Goal goal) {
            return goal.isMetBy(working.compute(guess))
                    && finalists.admits(estimate.of(goal.context().apply(guess)));
        }

        /** Solves a template's constants again on all examples, and again after each of the verifier's counterexamples. */
        private void fit(ConstantTemplate template, Value value, Place place) {
            for (int refit = 0; refit < MAX_REFITS; refit++) {
                Examples all = finalists.examples();
                Goal goal = fullGoal(place, all).orElse(null);
                if (goal == null) {
                    return;
                }
                Optional<Value> guess = template.guesses(value, all.column(value), goal).stream()
                        .filter(each -> goal.isMetBy(all.compute(each)))
                        .findFirst();
                guess.ifPresent(each -> offer(goal, each));
                if (finalists.examples().equals(all)) {
                    return;
                }
            }
        }

        private Optional<Goal> fullGoal(Place place, Examples all) {
            if (!all.equals(fullGoalsOf)) {
                fullGoals.clear();
                fullGoalsOf = all;
            }
            return fullGoals.computeIfAbsent(place, _ -> place.view().apply(Goal.inside(base, place.part(), all), all));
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
