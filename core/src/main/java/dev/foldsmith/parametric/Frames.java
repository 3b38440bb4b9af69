package dev.foldsmith.parametric;

import dev.foldsmith.parametric.Word.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Chooses the offsets at which an automaton reads each comparison. It cannot relate a word to a copy that is shifted by a
 * symbolic amount, but it can read a comparison early or late, so that its words line up with another's. Any choice is
 * sound.
 */
final class Frames {
    /** Copies of a word that are at most so many bits apart are related by latches, each of which may double the states. */
    static final int MAX_DELAY = 4;

    /** Each frame adds states, and markers whose order must be split into cases. */
    private static final int MAX_FRAMES = 5;

    private final Skeleton skeleton;
    private final Map<Word, Set<Stream>> leaves = new LinkedHashMap<>();
    private final Set<Word> consulted = new TreeSet<>(Comparator.comparingInt(Word::id));

    /** A word whose bit {@code t + offset} is read at time {@code t}. */
    record Stream(Word word, Linear offset) {
        // Written out for speed, as in ir.Variable.
        @Override
        public boolean equals(Object other) {
            return other instanceof Stream stream && word == stream.word && offset.equals(stream.offset);
        }

        @Override
        public int hashCode() {
            return 31 * word.hashCode() + offset.hashCode();
        }
    }

    Frames(Skeleton skeleton) {
        this.skeleton = skeleton;
        skeleton.support(skeleton.goal()).stream().filter(Frames::isRead).forEach(this::consult);
    }

    private static boolean isRead(Word atom) {
        return atom.kind() == Kind.EQ || atom.kind() == Kind.ULT || atom.kind() == Kind.SIGN;
    }

    private void consult(Word atom) {
        if (consulted.add(atom) && isRead(atom)) {
            Set<Stream> found = new LinkedHashSet<>();
            Set<Stream> seen = new HashSet<>();
            atom.args().forEach(arg -> collect(new Stream(arg, Linear.ZERO), seen, found));
            leaves.put(atom, found);
        }
    }

    private void collect(Stream stream, Set<Stream> seen, Set<Stream> found) {
        if (!seen.add(stream)) {
            return;
        }
        Word word = stream.word;
        if (Circuit.isOpaque(word)) {
            found.add(stream);
            return;
        }
        Linear offset =
                word.kind() == Kind.SHL ? stream.offset.minus(word.amount()) : stream.offset.plus(word.amount());
        for (Word arg : word.args()) {
            if (arg.isTruth()) {
                skeleton.support(skeleton.truth(arg)).forEach(this::consult);
            } else {
                collect(new Stream(arg, offset), seen, found);
            }
        }
    }

    /** The atoms whose truth the automaton checks, or chooses by, in order. */
    Set<Word> consulted() {
        return consulted;
    }

    /** Each comparison where it lines up with those before it, the one with the most words first. */
    Map<Word, List<Linear>> few() {
        Map<Word, List<Linear>> frames = new LinkedHashMap<>();
        Set<Stream> placed = new LinkedHashSet<>();
        List<Word> open = new ArrayList<>(leaves.keySet());
        open.sort(Comparator.comparingInt(atom -> -leavesOf(atom).size()));
        while (!open.isEmpty()) {
            Word atom = open.stream()
                    .filter(each -> !aligned(each, List.of(), placed).isEmpty())
                    .findFirst()
                    .orElse(open.getFirst());
            open.remove(atom);
            List<Linear> own = aligned(atom, List.of(), placed);
            frames.put(atom, own.isEmpty() ? List.of(Linear.ZERO) : own);
            placed.addAll(streams(Map.of(atom, own.isEmpty() ? List.of(Linear.ZERO) : own)));
        }
        return frames;
    }

    /** Each comparison also where it lines up with any, itself included. */
    Map<Word, List<Linear>> more(Map<Word, List<Linear>> frames) {
        Set<Stream> placed = streams(frames);
        Map<Word, List<Linear>> more = new LinkedHashMap<>(frames);
        more.replaceAll((atom, own) -> aligned(atom, own, placed));
        return more;
    }

    private Set<Stream> leavesOf(Word atom) {
        return leaves.getOrDefault(atom, Set.of());
    }

    private Set<Stream> streams(Map<Word, List<Linear>> frames) {
        Set<Stream> streams = new LinkedHashSet<>();
        frames.forEach((atom, own) -> own.forEach(frame ->
                leavesOf(atom).forEach(leaf -> streams.add(new Stream(leaf.word, leaf.offset.plus(frame))))));
        return streams;
    }

    private List<Linear> aligned(Word atom, List<Linear> known, Set<Stream> placed) {
        List<Linear> frames = new ArrayList<>(known);
        for (Stream other : placed) {
            for (Stream leaf : leavesOf(atom)) {
                if (leaf.word == other.word && frames.size() < MAX_FRAMES) {
                    Linear frame = other.offset.minus(leaf.offset);
                    if (frames.stream().noneMatch(each -> areNear(each, frame))) {
                        frames.add(frame);
                    }
                }
            }
        }
        return frames;
    }

    static boolean areNear(Linear one, Linear other) {
        return one.isParallelTo(other) && Math.abs(one.constant() - other.constant()) <= MAX_DELAY;
    }
}
