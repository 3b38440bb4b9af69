package dev.foldsmith.input;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.Printer;

/** One pair that an input holds, or why it could not be read. */
public sealed interface Instance {
    /** The name of the input. */
    String source();

    /**
     * What tells this pair from the input's others, such as {@code _sat} for {@code @src_sat}. It is empty for an only
     * pair, and is safe in a file name.
     */
    String suffix();

    /** A well-formed pair. */
    record Read(String source, String suffix, Pair pair) implements Instance {
        /** The pair as the workflow takes it. */
        public String text() {
            return Printer.print(pair);
        }
    }

    /** A pair, or a whole input, that is malformed or unsupported. */
    record Refused(String source, String suffix, Refusal refusal) implements Instance {}
}
