package dev.foldsmith.loop;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Proves a claim under one alignment. It weakens each header's invariant by the solver's counterexamples until every transition
 * establishes it. Only then does it check what the transitions owe, and that the loops end where they must.
 */
final class Induction {
    /** Each round breaks at least one fact, and few invariants start with more wrong ones. */
    private static final int MAX_ROUNDS = 48;

    /** A proof asks many questions, and each gets this share of the effort. */
    private static final int QUERY_SHARE = 4;

    private final LoopPair pair;
    private final Alignment alignment;
    private final Effort effort;
    private final Map<String, Invariant> invariants = new LinkedHashMap<>();
    private final Map<String, Product> products = new HashMap<>();
    private final Map<String, List<Product.Transition>> transitions = new LinkedHashMap<>();
    private final IdentityHashMap<Product.Transition, Set<Term>> established = new IdentityHashMap<>();

    Induction(LoopPair pair, Alignment alignment, Effort effort) {
        this.pair = pair;
        this.alignment = alignment;
        this.effort = effort.dividedBy(QUERY_SHARE);
        alignment.rows().keySet().forEach(point -> invariants.put(point, alignment.invariant(pair, point)));
    }

    Optional<List<String>> prove() {
        List<String> points = Stream.concat(Stream.of(Points.ENTRY), invariants.keySet().stream())
                .toList();
        for (int round = 0; round < MAX_ROUNDS && !pair.isSpent(); round++) {
            boolean stable = true;
            for (String point : points) {
                if (!transitions.containsKey(point) && !open(point)) {
                    return Optional.empty();
                }
                stable &= requireNonNull(transitions.get(point)).stream().allMatch(this::establishes);
            }
            if (stable) {
                List<Product.Transition> all =
                        transitions.values().stream().flatMap(List::stream).toList();
                boolean paid =
                        all.stream().allMatch(each -> each.owed().stream().allMatch(each.facts()::imply));
                return paid ? Ranking.of(pair, alignment.leader(), all).map(this::describe) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private List<Invariant.Atom> atoms(String point) {
        return point.equals(Points.ENTRY)
                ? List.of()
                : requireNonNull(invariants.get(point)).atoms();
    }

    private boolean open(String point) {
        products.put(point, new Product(pair, alignment, point, atoms(point), effort));
        Optional<List<Product.Transition>> found =
                requireNonNull(products.get(point)).transitions();
        found.ifPresent(each -> transitions.put(point, each));
        return found.isPresent();
    }

    /** Whether the invariant at its end holds. If not, that is weakened. */
    private boolean establishes(Product.Transition transition) {
        String point = transition.to().point();
        if (!alignment.leader().points.headers.contains(point)) {
            return true;
        }
        Invariant invariant = requireNonNull(invariants.get(point));
        Facts facts = transition.facts();
        Set<Term> proved = established.computeIfAbsent(transition, _ -> new HashSet<>());
        Map<Term, Invariant.Atom> open = new LinkedHashMap<>();
        invariant
                .atoms()
                .forEach(atom ->
                        facts.open(atom.truth().apply(transition.view())).forEach(goal -> open.put(goal, atom)));
        open.keySet().removeAll(proved);
        List<Term> plain = open.keySet().stream().filter(facts::isPlain).toList();
        Answer answer = facts.counterexample(Facts.all(plain, pair.world.terms().truth(true)));
        if (answer instanceof Answer.None) {
            proved.addAll(plain);
        }
        for (Term goal : open.keySet()) {
            if (!(answer instanceof Answer.Found) && !proved.contains(goal)) {
                answer = facts.counterexample(goal);
                if (answer instanceof Answer.Undecided) {

                    invariant.ban(requireNonNull(open.get(goal)));
                    transitions.remove(point);
                    return false;
                } else if (answer instanceof Answer.None) {
                    proved.add(goal);
                }
            }
        }
        if (answer instanceof Answer.Found found) {
            invariant.admit(Runs.parts(transition.view()).stream()
                    .map(new Replacing(found::constant))
                    .mapToLong(value -> value.value().longValue())
                    .toArray());
            transitions.remove(point);
        }
        return !(answer instanceof Answer.Found);
    }

    private List<String> describe(List<String> endings) {
        List<String> lines = new ArrayList<>();
        invariants.forEach((point, invariant) -> {
            String partner = requireNonNull(alignment.partners().get(point));
            List<String> facts =
                    new ArrayList<>(requireNonNull(products.get(point)).telling(invariant.atoms()));
            if (pair.claim.pair().source().writesMemory()) {
                facts.add("equal memory");
            }
            boolean targetLeads = alignment.leader().isTarget;
            lines.add("at %s and %s: %s"
                    .formatted(
                            name("source", targetLeads ? partner : point),
                            name("target", targetLeads ? point : partner),
                            facts.isEmpty() ? "true" : String.join(", ", facts)));
        });
        lines.addAll(endings);
        return lines;
    }

    private static String name(String side, String point) {
        return "the " + side + "'s " + (point.equals(Points.ENTRY) ? "entry" : "%" + point);
    }
}
