package dev.foldsmith.asm.isa;

import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A set of bytes of the registers, and of flags. The state is a row of 64-bit words, of which each flag has one. */
public final class Places {
    public static final int FIRST_FLAG = 3 * Register.LIMIT;
    public static final int WORDS = FIRST_FLAG + 6;
    public static final Places NONE = new Places(new BitSet());
    public static final Places FLAGS =
            IntStream.range(0, WORDS - FIRST_FLAG).mapToObj(Places::flag).reduce(NONE, Places::or);
    public static final Places ALL = range(0, FIRST_FLAG * Long.BYTES).or(FLAGS);

    private final BitSet bytes;

    private Places(BitSet bytes) {
        this.bytes = bytes;
    }

    static Places range(int from, int to) {
        BitSet bytes = new BitSet(to);
        bytes.set(from, to);
        return new Places(bytes);
    }

    public static Places flag(int index) {
        return ofByte(FIRST_FLAG + index, 0);
    }

    public static Places ofByte(int word, int index) {
        return range(word * Long.BYTES + index, word * Long.BYTES + index + 1);
    }

    public static Places of(Stream<Register> registers) {
        return registers.map(Register::places).reduce(NONE, Places::or);
    }

    public Places or(Places other) {
        return changed(copy -> copy.or(other.bytes));
    }

    public Places and(Places other) {
        return changed(copy -> copy.and(other.bytes));
    }

    public Places without(Places other) {
        return changed(copy -> copy.andNot(other.bytes));
    }

    private Places changed(Consumer<BitSet> change) {
        BitSet copy = (BitSet) bytes.clone();
        change.accept(copy);
        return new Places(copy);
    }

    public boolean meets(Places other) {
        return bytes.intersects(other.bytes);
    }

    public boolean covers(Places other) {
        return other.without(this).isEmpty();
    }

    public boolean isEmpty() {
        return bytes.isEmpty();
    }

    /** The bits of a word that are in the set. */
    public long mask(int word) {
        long mask = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            mask |= bytes.get(word * Long.BYTES + i) ? 0xFFL << (Byte.SIZE * i) : 0;
        }
        return mask;
    }

    /** The registers of which it has a byte, in order. */
    public List<Register> registers() {
        return bytes.stream()
                .map(index -> index / Long.BYTES)
                .filter(word -> word < FIRST_FLAG)
                .distinct()
                .mapToObj(Register::ofWord)
                .distinct()
                .toList();
    }

    /** The same bytes of other registers. */
    public Places renamed(UnaryOperator<Register> names) {
        BitSet renamed = new BitSet();
        bytes.stream().forEach(index -> {
            int word = index / Long.BYTES;
            int shift = word < FIRST_FLAG
                    ? names.apply(Register.ofWord(word)).word()
                            - Register.ofWord(word).word()
                    : 0;
            renamed.set(index + shift * Long.BYTES);
        });
        return new Places(renamed);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Places places && bytes.equals(places.bytes);
    }

    @Override
    public int hashCode() {
        return bytes.hashCode();
    }
}
