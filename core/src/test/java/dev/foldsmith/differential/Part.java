package dev.foldsmith.differential;

/** A piece of a line, which knows what else could stand in its place. */
sealed interface Part {
    String text();

    record Fixed(String text) implements Part {}

    /** An opcode, a flag, an attribute, an alignment or the like. */
    record Choice(Words words, String text) implements Part {}

    /** A parameter, an instruction's result, a global or a constant. */
    record Operand(String type, String text) implements Part {}
}
