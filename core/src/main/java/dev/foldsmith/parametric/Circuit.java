package dev.foldsmith.parametric;

import dev.foldsmith.parametric.Frames.Stream;
import dev.foldsmith.parametric.Word.Kind;
import dev.foldsmith.solve.Diagrams;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A sequential circuit that reads words from their lowest bit to their highest, and checks a guess at the truth of each
 * comparison. A width or a shift amount enters as a marker: the time at which a word starts or ends. What a stream holds
 * outside its word means nothing, so each reader masks it. Every counterexample has an accepted run.
 */
final class Circuit {
    /** A level's role is its remainder by {@link #ROLES}. An atom's is zero. */
    static final int ROLES = 4;

    static final int INPUT = 1;
    static final int STATE = 2;
    static final int NEXT_STATE = 3;

    /** Ordering them takes quadratic time that no step counts. A literal of 128 bits has at most 127. */
    private static final int MAX_MARKERS = 160;

    private static final Gate FALSE = new Gate.Known(Diagrams.FALSE);
    private static final Gate TRUE = new Gate.Known(Diagrams.TRUE);

    private final Skeleton skeleton;
    private final Diagrams diagrams;
    private final List<Linear> markers = new ArrayList<>();
    private final Map<Stream, Gate> bits = new HashMap<>();
    private final Map<Stream, Integer> inputs = new LinkedHashMap<>();
    private final List<Gate> step = new ArrayList<>();
    private int initial = Diagrams.TRUE;
    private int accepting = Diagrams.TRUE;
    private int gates;
    private int block;
    private int lastLevel;

    Circuit(Skeleton skeleton, Map<Word, List<Linear>> frames) {
        this.skeleton = skeleton;
        this.diagrams = skeleton.diagrams();
        frames.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparingInt(Word::id)))
                .forEach(entry -> {
                    block = skeleton.level(entry.getKey());
                    lastLevel = block;
                    entry.getValue().forEach(frame -> check(entry.getKey(), frame));
                });
    }

    /** Whether the circuit takes the word's bits as an input, and does not compute them. */
    static boolean isOpaque(Word word) {
        return switch (word.kind()) {
            case LITERAL, NOT, AND, XOR, ITE, ADD, SUB, SHL, LSHR, ZEXT, TRUNC -> false;
            default -> true;
        };
    }

    List<Linear> markers() {
        return markers;
    }

    /** The opaque streams, each with its variable. */
    Map<Stream, Integer> inputs() {
        return inputs;
    }

    /** What holds at each step of atoms, inputs, states and next states. */
    List<Gate> step() {
        return step;
    }

    /** The states at or before the first marker. */
    int initial() {
        return initial;
    }

    /** The states that bear out the guesses, at or after the last marker. */
    int accepting() {
        return accepting;
    }

    int gates() {
        return gates;
    }

    private void check(Word atom, Linear frame) {
        int guess = skeleton.truth(atom);
        Linear width = atom.arg(0).width();
        Gate a = bit(atom.arg(0), frame);
        Gate ended = from(width, frame);
        if (atom.kind() == Kind.SIGN) {
            Gate agrees = choice(a, new Gate.Known(guess), new Gate.Known(guess ^ 1));
            step.add(choice(ended, TRUE, choice(from(width.plus(-1), frame), agrees, TRUE)));
            return;
        }
        Gate b = bit(atom.arg(1), frame);
        Gate differ = choice(ended, FALSE, choice(from(Linear.ZERO, frame), xor(a, b), FALSE));
        int level = newLevel(STATE);
        int state = diagrams.variable(level);
        initial = diagrams.and(initial, state ^ 1);
        if (atom.kind() == Kind.EQ) {
            step.add(choice(differ, new Gate.Known(guess ^ 1), TRUE));
            latch(level, choice(differ, TRUE, new Gate.Known(state)));
            accepting = diagrams.and(accepting, diagrams.or(guess, state));
        } else {
            latch(level, choice(differ, b, new Gate.Known(state)));
            accepting = diagrams.and(accepting, diagrams.xor(guess, state) ^ 1);
        }
    }

    private Gate bit(Word word, Linear offset) {
        Stream stream = new Stream(word, offset);
        Gate known = bits.get(stream);
        if (known == null) {
            known = isOpaque(word) ? input(stream) : compute(word, offset);
            bits.put(stream, known);
        }
        return known;
    }

    private Gate compute(Word word, Linear offset) {
        return switch (word.kind()) {
            case LITERAL -> literal(word, offset);
            case NOT -> not(bit(word.arg(0), offset));
            case AND -> choice(bit(word.arg(0), offset), bit(word.arg(1), offset), FALSE);
            case XOR -> xor(bit(word.arg(0), offset), bit(word.arg(1), offset));
            case ITE ->
                choice(new Gate.Known(skeleton.truth(word.arg(0))), bit(word.arg(1), offset), bit(word.arg(2), offset));
            case ADD, SUB -> sum(word, offset);
            case SHL -> choice(from(word.amount(), offset), bit(word.arg(0), offset.minus(word.amount())), FALSE);
            case LSHR ->
                choice(
                        from(word.width().minus(word.amount()), offset),
                        FALSE,
                        bit(word.arg(0), offset.plus(word.amount())));
            case ZEXT -> choice(from(word.arg(0).width(), offset), FALSE, bit(word.arg(0), offset));
            case TRUNC -> bit(word.arg(0), offset);
            default -> throw new IllegalStateException(word.kind() + " is opaque");
        };
    }

    /** A marker stands wherever a bit differs from the one below. */
    private Gate literal(Word word, Linear offset) {
        Gate bit = word.value().testBit(0) ? TRUE : FALSE;
        for (int position = 1; position <= word.value().bitLength(); position++) {
            boolean set = word.value().testBit(position);
            if (set != word.value().testBit(position - 1)) {
                bit = choice(from(Linear.of(position), offset), set ? TRUE : FALSE, bit);
            }
        }
        return bit;
    }

    /** The carry, or the borrow, is held at zero until the word starts. */
    private Gate sum(Word word, Linear offset) {
        Gate a = bit(word.arg(0), offset);
        Gate b = bit(word.arg(1), offset);
        int level = newLevel(STATE);
        Gate carry = new Gate.Known(diagrams.variable(level));
        Gate differ = xor(a, b);
        Gate next = word.kind() == Kind.ADD ? choice(differ, carry, b) : choice(differ, b, carry);
        initial = diagrams.and(initial, diagrams.variable(level) ^ 1);
        latch(level, choice(from(Linear.ZERO, offset), next, FALSE));
        return xor(differ, carry);
    }

    /** A new input is tied to the nearest copies of its word that run a few bits ahead of it and behind it. */
    private Gate input(Stream stream) {
        int variable = diagrams.variable(newLevel(INPUT));
        for (int direction : new int[] {1, -1}) {
            for (int distance = 1; distance <= Frames.MAX_DELAY; distance++) {
                Integer other =
                        inputs.get(new Stream(stream.word(), stream.offset().plus((long) direction * distance)));
                if (other != null) {
                    delay(direction > 0 ? other : variable, direction > 0 ? variable : other, distance);
                    break;
                }
            }
        }
        inputs.put(stream, variable);
        return new Gate.Known(variable);
    }

    /** These latches start with any value, since they hold bits from before the first marker. */
    private void delay(int ahead, int behind, int distance) {
        int delayed = ahead;
        for (int i = 0; i < distance; i++) {
            int level = newLevel(STATE);
            latch(level, new Gate.Known(delayed));
            delayed = diagrams.variable(level);
        }
        step.add(new Gate.Known(diagrams.xor(delayed, behind) ^ 1));
    }

    private void latch(int level, Gate next) {
        int variable = diagrams.variable(level - STATE + NEXT_STATE);
        step.add(choice(next, new Gate.Known(variable), new Gate.Known(variable ^ 1)));
    }

    private int newLevel(int role) {
        lastLevel += ROLES;
        if (lastLevel >= block + Skeleton.BLOCK) {
            throw new OutOfReach("too many latches");
        }
        return lastLevel + role;
    }

    /** Whether a stream at the offset has reached the position. */
    private Gate from(Linear position, Linear offset) {
        Linear marker = position.minus(offset);
        if (!markers.contains(marker)) {
            if (markers.size() == MAX_MARKERS) {
                throw new OutOfReach("too many markers");
            }
            markers.add(marker);
        }
        return new Gate.Passed(markers.indexOf(marker));
    }

    private Gate choice(Gate condition, Gate then, Gate otherwise) {
        return new Gate.Choice(gates++, condition, then, otherwise);
    }

    private Gate not(Gate gate) {
        return choice(gate, FALSE, TRUE);
    }

    private Gate xor(Gate a, Gate b) {
        return choice(a, not(b), b);
    }
}
