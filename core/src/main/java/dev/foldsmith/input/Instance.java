package dev.foldsmith.input;

import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.syntax.Printer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pair that an input holds, or why it could not be read. */
public sealed interface Instance {
    /** The name of the input. */
    String source();

    /**
     * What tells this pair from the input's others, such as {@code _sat} for {@code @src_sat}. It is empty for an only
     * pair, and is safe in a file name.
     */
    String suffix();

    /** What the user should know of how the input was read, such as which of its blocks were used. */
    default List<String> notes() {
        return List.of();
    }

    /** A pair of assembly, which only its job reads. */
    record OfAssembly(String source, String suffix, String text) implements Instance {}

    /** A well-formed pair. */
    record Read(String source, String suffix, Pair pair, List<String> notes) implements Instance {
        public Read(String source, String suffix, Pair pair) {
            this(source, suffix, pair, List.of());
        }

        /** The pair as the workflow takes it. */
        public String text() {
            return Printer.print(pair);
        }

        Read noting(List<String> more) {
            return new Read(
                    source,
                    suffix,
                    pair,
                    Stream.concat(notes.stream(), more.stream()).toList());
        }
    }

    /**
     * A pair, or a whole input, that is malformed or unsupported.
     *
     * @param lone a compiled function that lacks only a target, paired with itself for those who can discover one
     */
    record Refused(
            String source,
            String suffix,
            Refusal refusal,
            @Nullable Read lone) implements Instance {
        public Refused(String source, String suffix, Refusal refusal) {
            this(source, suffix, refusal, null);
        }

        @Override
        public List<String> notes() {
            return lone == null ? List.of() : lone.notes();
        }
    }
}
