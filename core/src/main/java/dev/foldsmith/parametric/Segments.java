package dev.foldsmith.parametric;

import dev.foldsmith.solve.Diagrams;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** Rules out a supposed counterexample, and with it all whose widths and shift amounts are in the same order. */
final class Segments {
    private final Skeleton skeleton;
    private final Frames frames;
    private final Map<Word, List<Linear>> few;
    private final Map<Word, List<Linear>> more;
    private final Map<Map<Word, List<Linear>>, Automaton> automata = new HashMap<>();
    private final Map<Automaton, Map<Timeline, Integer>> runs = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    /** Where no form of the guard is negative, a counterexample's atoms satisfy the diagram. */
    record Finding(Set<Linear> guard, int guesses) {}

    Segments(Skeleton skeleton) {
        this.skeleton = skeleton;
        this.frames = new Frames(skeleton);
        this.few = frames.few();
        this.more = frames.more(few);
    }

    Skeleton skeleton() {
        return skeleton;
    }

    /** The atoms that findings may speak of, in order. */
    List<Word> atoms() {
        return List.copyOf(frames.consulted());
    }

    /** The markers that the first attempts put in order. */
    List<Linear> markers() {
        return automaton(few).circuit().markers();
    }

    /** All that was found so far. */
    List<Finding> findings() {
        return findings;
    }

    /** The broadest finding that covers the point and contradicts the supposed truths of atoms. */
    Optional<Finding> exclude(IntFunction<BigInteger> point, int supposed) {
        Diagrams diagrams = skeleton.diagrams();
        for (Map<Word, List<Linear>> framing : few.equals(more) ? List.of(few) : List.of(few, more)) {
            Automaton automaton = automaton(framing);
            for (Timeline.Detail detail : Timeline.Detail.values()) {
                Timeline timeline = Timeline.at(point, automaton.circuit(), detail, diagrams);
                int guesses = runs.computeIfAbsent(automaton, _ -> new HashMap<>())
                        .computeIfAbsent(timeline, automaton::guesses);
                if (diagrams.and(guesses, supposed) == Diagrams.FALSE) {
                    findings.add(new Finding(timeline.guard(), guesses));
                    return Optional.of(findings.getLast());
                }
            }
        }
        return Optional.empty();
    }

    private Automaton automaton(Map<Word, List<Linear>> framing) {
        return automata.computeIfAbsent(
                framing, _ -> new Automaton(skeleton, frames.consulted(), new Circuit(skeleton, framing)));
    }
}
