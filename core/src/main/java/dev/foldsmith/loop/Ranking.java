package dev.foldsmith.loop;

import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Shows that two functions end together. Where both step, neither can run on alone. So only the cycles on which the follower
 * stands still need a measure that falls, and all cycles do where the target must end and the source need not.
 */
final class Ranking {
    private final Machine leader;
    private final List<String> found = new ArrayList<>();

    /** An unsigned number at each of some places. */
    private record Measure(String text, java.util.function.Function<Machine.Place, Term> at) {}

    private Ranking(Machine leader) {
        this.leader = leader;
    }

    /** A line for each measure that is needed. Empty where one is missing. */
    static Optional<List<String>> of(LoopPair pair, Machine leader, List<Product.Transition> transitions) {
        Pair given = pair.claim.pair();
        boolean sourceMustEnd = given.source().returnAttributes().others().stream()
                .anyMatch(each -> Loops.isAboutEnding(each) && !each.equals(Loops.SOME_PROGRESS));
        boolean targetMustEnd =
                given.target().returnAttributes().others().stream().anyMatch(Loops::isAboutEnding);
        Ranking ranking = new Ranking(leader);
        boolean ends = ranking.ranks(transitions.stream()
                .filter(each -> sourceMustEnd ? each.idle() && leader.isTarget : each.idle() || targetMustEnd)
                .toList());
        return Optional.of(ranking.found).filter(_ -> ends);
    }

    /** Lexicographically: a measure that never rises on a cycle, and falls somewhere, leaves only the other transitions. */
    private boolean ranks(List<Product.Transition> transitions) {
        Optional<Product.Transition> cyclic = transitions.stream()
                .filter(each -> reachable(each.to().point(), transitions)
                        .contains(each.from().point()))
                .findFirst();
        if (cyclic.isEmpty()) {
            return true;
        }
        String header = cyclic.get().from().point();
        List<String> points = reachable(header, transitions).stream()
                .filter(point -> reachable(point, transitions).contains(header))
                .toList();
        List<Product.Transition> inside = transitions.stream()
                .filter(each -> points.contains(each.from().point())
                        && points.contains(each.to().point()))
                .toList();
        for (Measure measure : measures(points)) {
            if (inside.stream()
                    .allMatch(each -> each.facts()
                            .imply(measure.at()
                                    .apply(each.to())
                                    .ule(measure.at().apply(each.from()))))) {
                List<Product.Transition> falling = inside.stream()
                        .filter(each -> each.facts()
                                .imply(measure.at()
                                        .apply(each.to())
                                        .ult(measure.at().apply(each.from()))))
                        .toList();
                if (!falling.isEmpty()) {
                    found.add("the " + (leader.isTarget ? "target" : "source") + "'s loop at %"
                            + falling.getFirst().from().point() + " ends, as " + measure.text());
                    return ranks(transitions.stream()
                            .filter(each -> !falling.contains(each))
                            .toList());
                }
            }
        }
        return false;
    }

    private static Set<String> reachable(String start, List<Product.Transition> transitions) {
        Set<String> reached = new LinkedHashSet<>(Set.of(start));
        for (int round = 0; round < transitions.size(); round++) {
            transitions.stream()
                    .filter(each -> reached.contains(each.from().point()))
                    .forEach(each -> reached.add(each.to().point()));
        }
        return reached;
    }

    /** Of the scalars that all the points watch: each part of the state in both directions, and its distances from the others. */
    private List<Measure> measures(List<String> points) {
        Set<Value> steering = leader.points.steering(false);
        List<Points.Watched> shared = leader.points.watched(points.getFirst()).stream()
                .filter(each -> each.role() != Points.Role.CONTENT
                        && each.role() != Points.Role.CONDITION
                        && (each.value().type().isInteger()
                                || each.value().type().equals(Type.PTR))
                        && steering.contains(each.value()))
                .filter(each -> points.stream()
                        .allMatch(point -> leader.points.watched(point).stream()
                                .anyMatch(other -> other.value().equals(each.value()))))
                .toList();
        List<Measure> simple = new ArrayList<>();
        List<Measure> distances = new ArrayList<>();
        for (Points.Watched state :
                shared.stream().filter(each -> each.role() == Points.Role.STATE).toList()) {
            Value value = state.value();
            String name = leader.name(value, points.getFirst());
            simple.add(new Measure(name + " falls", place -> bits(value, place)));
            simple.add(new Measure(name + " rises", place -> bits(value, place).not()));
            for (Points.Watched other : shared) {
                Value limit = other.value();
                if (!limit.equals(value) && limit.type().equals(value.type())) {
                    String second = leader.name(limit, points.getFirst());
                    distances.add(new Measure(
                            second + " - " + name + " falls",
                            place -> bits(limit, place).sub(bits(value, place))));
                    distances.add(new Measure(
                            name + " - " + second + " falls",
                            place -> bits(value, place).sub(bits(limit, place))));
                }
            }
        }
        simple.addAll(distances);
        return simple;
    }

    private Term bits(Value value, Machine.Place place) {
        int index = leader.points.watched(place.point()).stream()
                .takeWhile(each -> !each.value().equals(value))
                .mapToInt(each -> each.value().type().leaves().size())
                .sum();
        return leader.view(place).get(index).bits();
    }
}
