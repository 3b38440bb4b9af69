package dev.foldsmith.asm.isa;

/** What fills one field of an instruction. */
public sealed interface Atom permits Register, Atom.Immediate, Atom.Real, Atom.Symbol, Atom.Unknown {
    /** An integer, whether an operand, an offset or a scale. */
    record Immediate(long value) implements Atom {}

    /** A float that stands in the instruction. */
    record Real(double value) implements Atom {}

    /** An address that the linker chooses. */
    record Symbol(String name, long offset) implements Atom {}

    /** A rule's variable for an integer, as {@code C1}, or for a symbol, as {@code S1}. */
    record Unknown(String name) implements Atom {
        public boolean isSymbol() {
            return name.startsWith("S");
        }
    }
}
