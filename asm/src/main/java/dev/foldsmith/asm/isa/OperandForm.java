package dev.foldsmith.asm.isa;

import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.List;

/**
 * One way to write an operand.
 *
 * @param template its text, with <code>{}</code> for each field
 * @param width the bits that it gives or takes
 * @param term its value, or its address if it is in memory
 */
public record OperandForm(Kind kind, String template, List<Encoding> fields, int width, Formula term) {
    /** Where an operand lies. */
    public enum Kind {
        REGISTER,
        VALUE,
        MEMORY,
        /** In memory, where the second field is added to the first afterwards. */
        STEPPING;

        public boolean isMemory() {
            return this == MEMORY || this == STEPPING;
        }
    }

    /** Computes from the terms of an operand's fields. An integer or a symbol has 64 bits. */
    @FunctionalInterface
    public interface Formula {
        Term of(Datapath machine, List<Term> fields);
    }

    public static OperandForm register(RegisterView view, long numbers) {
        return new OperandForm(
                Kind.REGISTER,
                "{}",
                List.of(new Encoding.OfRegister(view, numbers)),
                view.width(),
                (_, fields) -> fields.getFirst());
    }

    public static OperandForm immediate(String template, Encoding encoding, int width) {
        return value(template, width, (_, fields) -> fields.getFirst().resize(width), encoding);
    }

    public static OperandForm value(String template, int width, Formula formula, Encoding... fields) {
        return new OperandForm(Kind.VALUE, template, List.of(fields), width, formula);
    }

    public static OperandForm memory(String template, int width, Formula address, Encoding... fields) {
        return new OperandForm(Kind.MEMORY, template, List.of(fields), width, address);
    }

    public OperandForm stepping() {
        return new OperandForm(Kind.STEPPING, template, fields, width, term);
    }

    /** The first field. */
    public Encoding field() {
        return fields.getFirst();
    }

    /** The forms of several lists together. */
    @SafeVarargs
    public static List<OperandForm> either(List<OperandForm>... choices) {
        List<OperandForm> all = new ArrayList<>();
        for (List<OperandForm> each : choices) {
            all.addAll(each);
        }
        return all;
    }
}
