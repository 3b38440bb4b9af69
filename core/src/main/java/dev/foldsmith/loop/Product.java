package dev.foldsmith.loop;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Type;
import dev.foldsmith.semantics.Choices;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Piecewise;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs both functions from a pair of points, in any state that an invariant admits, to the next pair. */
final class Product {
    /** The paths from one pair of points. A follower that branches at each step would have too many. */
    private static final int MAX_PATHS = 200;

    private final LoopPair pair;
    private final Alignment alignment;
    private final Machine leader;
    private final Machine follower;
    private final Terms terms;
    private final String point;
    private final Map<Choices.Site, Term> targetChoices = new HashMap<>();
    private final List<Transition> transitions = new ArrayList<>();
    private final Machine.Place source;
    private final Machine.Place target;
    private final Facts facts;
    private int paths;

    /**
     * One way from a point of the leader to its next.
     *
     * @param facts what holds on it, if the source is defined there and for one step more
     * @param view the joint view on arrival, in which both read the target's memory, as they will in the next step
     * @param owed that the target is defined, and that its memory and its result refine the source's
     * @param idle whether the follower stands still
     */
    record Transition(
            Machine.Place from, Machine.Place to, Facts facts, List<Lane> view, List<Term> owed, boolean idle) {}

    /** How far a function has come, and where the target has been undefined on the way. */
    private record Path(Facts facts, Term undefined, Machine.Place place) {}

    Product(LoopPair pair, Alignment alignment, String point, List<Invariant.Atom> atoms, Effort effort) {
        this.pair = pair;
        this.alignment = alignment;
        this.point = point;
        this.leader = alignment.leader();
        this.follower = leader.isTarget ? pair.source : pair.target;
        this.terms = pair.world.terms();
        String partner = requireNonNull(alignment.partners().get(point));
        Heap scratch = pair.heap(term -> term);
        List<Machine.Place> places = List.of(
                pair.source.anywhere(leader.isTarget ? partner : point, scratch),
                pair.target.anywhere(leader.isTarget ? point : partner, scratch));
        Set<Term> free = new HashSet<>();
        places.forEach(place -> free.addAll(Runs.parts(place.state())));
        List<Invariant.Atom> plain =
                atoms.stream().filter(atom -> !atom.readsMemory()).toList();
        places = solved(places, plain, free);
        List<Term> start = new ArrayList<>(truths(places, plain));
        start.add(pair.world.precondition());
        Facts.Setting setting = new Facts.Setting(
                pair,
                effort,
                start,
                places.stream()
                        .flatMap(place -> Runs.parts(place.state()).stream())
                        .toList());
        List<Invariant.Atom> others =
                atoms.stream().filter(Invariant.Atom::readsMemory).toList();
        List<Machine.Place> before = places.stream()
                .map(place -> new Machine.Place(place.point(), place.state(), setting.heap))
                .toList();
        places = solved(before, others, free);
        this.source = places.getFirst();
        this.target = places.getLast();
        this.facts =
                setting.start().and(Facts.all(others.isEmpty() ? List.of() : truths(places, atoms), terms.truth(true)));
    }

    private List<Lane> view(Machine.Place ofSource, Machine.Place ofTarget) {
        return Stream.concat(pair.source.view(ofSource).stream(), pair.target.view(ofTarget).stream())
                .toList();
    }

    private List<Term> truths(List<Machine.Place> places, List<Invariant.Atom> atoms) {
        List<Lane> view = view(places.getFirst(), places.getLast());
        Canonical canonical = new Canonical(Term::isOnesConstant);
        return atoms.stream()
                .map(atom -> canonical.apply(atom.truth().apply(view)))
                .toList();
    }

    /** The same states with fewer variables: each fact that fixes one puts its value in its place. */
    private List<Machine.Place> solved(List<Machine.Place> places, List<Invariant.Atom> atoms, Set<Term> free) {
        List<Replacing> definitions = new ArrayList<>();
        UnaryOperator<Term> defined =
                term -> definitions.stream().reduce(term, (partial, each) -> each.apply(partial), (_, last) -> last);
        for (Term truth : truths(places, atoms)) {
            definition(defined.apply(truth), free).ifPresent(definitions::add);
        }
        return places.stream()
                .map(place -> new Machine.Place(
                        place.point(),
                        place.state().stream()
                                .map(lane ->
                                        Piecewise.lane(defined.apply(lane.bits()), defined.apply(lane.poison()), lane))
                                .toList(),
                        place.heap()))
                .toList();
    }

    private Optional<Replacing> definition(Term truth, Set<Term> free) {
        if (truth.kind() == Term.Kind.NOT && free.contains(truth.arg(0))) {
            return Optional.of(Replacing.one(truth.arg(0), terms.truth(false)));
        } else if (truth.kind() != Term.Kind.EQ) {
            return Optional.empty();
        }
        Polynomial difference = new Canonical(Term::isOnesConstant).difference(truth);
        return free.stream()
                .sorted(Comparator.comparingInt(Term::id).reversed())
                .flatMap(variable ->
                        difference.solvedFor(variable).map(value -> Replacing.one(variable, value)).stream())
                .findFirst();
    }

    /** Every way on, unless the functions may leave the alignment. */
    Optional<List<Transition>> transitions() {
        Path start = new Path(facts, terms.truth(false), leader.isTarget ? target : source);
        for (Path led : step(leader, start)) {
            String next = led.place().point();
            boolean ends = next.equals(Points.EXIT) || next.equals(Machine.STUCK);
            Integer steps = ends
                    ? Integer.valueOf(alignment.lastSteps())
                    : alignment.steps().get(new Alignment.Edge(point, next));
            if (steps == null && isImpossible(led)) {
                continue;
            }
            Path following = new Path(led.facts(), led.undefined(), leader.isTarget ? source : target);
            String goal = ends ? Points.EXIT : alignment.partners().get(next);
            if (goal == null || !follow(led.place(), following, goal, steps == null ? 1 : steps, true)) {
                return Optional.empty();
            }
        }
        return Optional.of(transitions);
    }

    private boolean isImpossible(Path path) {
        return path.facts().counterexample(terms.truth(false)) instanceof Answer.None;
    }

    /** The source makes the target's choice where both have the same one. */
    private List<Path> step(Machine machine, Path path) {
        Machine.Step step = machine.step(path.place(), site -> {
            if (!machine.isTarget) {
                return targetChoices.getOrDefault(site, terms.constant(site.width(), 0));
            }
            Term choice = terms.variable(site.width());
            targetChoices.putIfAbsent(site, choice);
            return choice;
        });
        Term defined = machine.isTarget ? terms.truth(true) : step.undefined().not();
        Term undefined = machine.isTarget ? path.undefined().or(step.undefined()) : path.undefined();
        return step.arrivals().stream()
                .filter(arrival -> machine.isTarget || !arrival.place().point().equals(Machine.STUCK))
                .map(arrival -> new Path(path.facts().and(arrival.taken()).and(defined), undefined, arrival.place()))
                .toList();
    }

    /** Whether every path that is possible reaches the goal: after just so many steps, or the exit within them. */
    private boolean follow(Machine.Place led, Path path, String goal, int steps, boolean idle) {
        String at = path.place().point();
        if (at.equals(goal) && (steps == 0 || goal.equals(Points.EXIT))) {
            transitions.add(arrive(led, path, idle));
            return true;
        } else if (steps == 0 || at.equals(Points.EXIT) || at.equals(Machine.STUCK) || ++paths > MAX_PATHS) {
            return isImpossible(lookingAhead(path, leader.isTarget ? path.place() : led));
        }
        List<Path> next = step(follower, path);
        for (Path each : next) {
            if (!(next.size() > 1 && each.facts().clashPlainly()) && !follow(led, each, goal, steps - 1, false)) {
                return false;
            }
        }
        return true;
    }

    /** A source that is undefined in its next step allows anything now. */
    private Path lookingAhead(Path path, Machine.Place ofSource) {
        return !pair.source.points.headers.contains(ofSource.point())
                ? path
                : new Path(
                        path.facts()
                                .and(pair.source
                                        .step(ofSource, site -> terms.constant(site.width(), 0))
                                        .undefined()
                                        .not()),
                        path.undefined(),
                        path.place());
    }

    private Transition arrive(Machine.Place led, Path path, boolean idle) {
        Machine.Place before = leader.isTarget ? path.place() : led;
        Machine.Place after = leader.isTarget ? led : path.place();
        List<Term> owed = new ArrayList<>(List.of(path.undefined().not()));
        owed.addAll(memory(before.heap(), after.heap()));
        boolean ends = before.point().equals(Points.EXIT);
        for (int i = 0; ends && i < after.state().size(); i++) {
            Lane result = before.state().get(i);
            owed.add(Piecewise.refines(result, after.state().get(i)));
            if (pair.world.bindsTarget()
                    && pair.claim.pair().source().returnType().equals(Type.PTR)) {
                owed.add(result.poison().implies(after.state().get(i).poison()));
            }
        }
        return new Transition(
                leader.isTarget ? target : source,
                led,
                lookingAhead(path, before).facts(),
                ends ? List.of() : view(new Machine.Place(before.point(), before.state(), after.heap()), after),
                owed,
                idle);
    }

    /**
     * The target's memory refines the source's. The next step may take the two as equal, since a source with less poison does
     * nothing that it could not do before. A write that the source lacks could race, and such a read could break a promise.
     */
    private List<Term> memory(Heap before, Heap after) {
        List<Term> owed = new ArrayList<>();
        for (Heap.Access access : after.accesses()) {
            if (access.written() != null || !access.tags().isEmpty() || pair.world.bindsTarget()) {
                owed.add(before.accesses().stream()
                        .filter(model -> model.covers(access))
                        .map(model -> model.guard().and(model.address().eq(access.address())))
                        .reduce(access.guard().not(), Term::or));
            }
        }
        before.writes()
                .forEach(write -> owed.add(write.guard()
                        .implies(Piecewise.refines(before.read(write.address()), after.read(write.address())))));
        return owed;
    }

    /** The facts that say something, and that those before them do not imply. */
    List<String> telling(List<Invariant.Atom> atoms) {
        Heap scratch = pair.heap(term -> term);
        List<Lane> view =
                view(pair.source.anywhere(source.point(), scratch), pair.target.anywhere(target.point(), scratch));
        List<Term> kept = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (Invariant.Atom atom : atoms) {
            Term truth = atom.truth().apply(view);
            boolean isBound = !atom.text().contains("poison") && !atom.text().contains(" == ");
            if (!truth.isOnesConstant()
                    && !(isBound
                            && Solver.satisfy(Facts.all(kept, truth.not()), Effort.WITHOUT_Z3)
                                    instanceof Answer.None)) {
                texts.add(atom.text());
                if (isBound || !atom.text().contains("(")) {
                    kept.add(truth);
                }
            }
        }
        return texts;
    }
}
