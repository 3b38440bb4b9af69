package dev.foldsmith.parametric;

import dev.foldsmith.solve.Diagrams;
import dev.foldsmith.solve.Projection;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs a circuit on all inputs at once, with its sets of states as decision diagrams. */
final class Automaton {
    private static final int UNSET = -1;

    private final Circuit circuit;
    private final Diagrams diagrams;
    private final Projection withoutInputs;
    private final Projection successors;
    private final int start;
    private final Map<Phase, Integer> transitions = new HashMap<>();

    private record Phase(BitSet passed, int sameInputs) {}

    /** The runs start from each guess at the consulted atoms that the goal allows. */
    Automaton(Skeleton skeleton, Set<Word> consulted, Circuit circuit) {
        this.circuit = circuit;
        this.diagrams = skeleton.diagrams();
        this.withoutInputs =
                new Projection(diagrams, level -> level % Circuit.ROLES == Circuit.INPUT ? Projection.HIDDEN : level);
        this.successors = new Projection(diagrams, level -> switch (level % Circuit.ROLES) {
            case Circuit.STATE -> Projection.HIDDEN;
            case Circuit.NEXT_STATE -> level - Circuit.NEXT_STATE + Circuit.STATE;
            default -> level;
        });
        this.start = new Projection(
                        diagrams, level -> consulted.contains(skeleton.atomAt(level)) ? level : Projection.HIDDEN)
                .of(skeleton.goal());
    }

    Circuit circuit() {
        return circuit;
    }

    /** The guesses that some run along the timeline bears out. */
    int guesses(Timeline timeline) {
        int states = diagrams.and(start, circuit.initial());
        BitSet passed = new BitSet();
        for (Timeline.Segment segment : timeline.segments()) {
            passed.set(segment.marker());
            if (states != Diagrams.FALSE && (segment.length() > 0 || !segment.exact())) {
                int transition = transitions.computeIfAbsent(
                        new Phase((BitSet) passed.clone(), timeline.sameInputs()), this::transition);
                states = after(states, transition, segment.length());
                states = segment.exact() ? states : reachable(states, transition);
            }
        }
        return successors.of(states, circuit.accepting());
    }

    private int after(int states, int transition, int steps) {
        int current = states;
        int previous = UNSET;
        for (int i = 0; i < steps && current != previous; i++) {
            previous = current;
            current = successors.of(current, transition);
        }
        return current;
    }

    private int reachable(int states, int transition) {
        int all = states;
        int latest = states;
        while (true) {
            latest = successors.of(latest, transition);
            int more = diagrams.or(all, latest);
            if (more == all) {
                return all;
            }
            all = more;
        }
    }

    private int transition(Phase phase) {
        int[] known = new int[circuit.gates()];
        Arrays.fill(known, UNSET);
        int relation = phase.sameInputs;
        List<Gate> step = circuit.step();
        for (Gate gate : step.reversed()) {
            relation = diagrams.and(relation, diagram(gate, phase.passed, known));
        }
        return withoutInputs.of(relation, start);
    }

    private int diagram(Gate gate, BitSet passed, int[] known) {
        return switch (gate) {
            case Gate.Known fixed -> fixed.diagram();
            case Gate.Passed time -> passed.get(time.marker()) ? Diagrams.TRUE : Diagrams.FALSE;
            case Gate.Choice choice -> {
                if (known[choice.index()] == UNSET) {
                    int condition = diagram(choice.condition(), passed, known);
                    known[choice.index()] = diagrams.ite(
                            condition,
                            condition == Diagrams.FALSE ? condition : diagram(choice.then(), passed, known),
                            condition == Diagrams.TRUE ? condition : diagram(choice.otherwise(), passed, known));
                }
                yield known[choice.index()];
            }
        };
    }
}
