package dev.foldsmith.asm.isa;

/**
 * A whole register. An instruction's field says how much of it is meant. Numbers from {@link #FIRST_VARIABLE} on are the
 * variables of rules, which behave like further registers.
 */
public record Register(boolean vector, int number) implements Atom {
    public static final int FIRST_VARIABLE = 40;
    public static final int LIMIT = 64;
    /** AArch64's, which reads as zero and forgets what is written. */
    public static final Register ZERO = general(32);

    public static Register general(int number) {
        return new Register(false, number);
    }

    /** The register that holds a word of the state, which must be no flag's. */
    public static Register ofWord(int word) {
        return word < LIMIT ? general(word) : new Register(true, (word - LIMIT) / 2);
    }

    public boolean isVariable() {
        return number >= FIRST_VARIABLE;
    }

    /** The state's word with its low 64 bits. A vector's upper lane is the next. */
    public int word() {
        return vector ? LIMIT + 2 * number : number;
    }

    public int bytes() {
        return vector ? 2 * Long.BYTES : Long.BYTES;
    }

    public Places places() {
        return places(0, bytes());
    }

    public Places places(int fromByte, int toByte) {
        return Places.range(word() * Long.BYTES + fromByte, word() * Long.BYTES + toByte);
    }
}
