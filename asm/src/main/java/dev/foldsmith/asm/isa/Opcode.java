package dev.foldsmith.asm.isa;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A row of an instruction set's table: a mnemonic, one form for each operand, and what it does. */
public final class Opcode {
    private final String mnemonic;
    private final Group group;
    private final List<OperandForm> operands;
    private final List<Encoding> fields = new ArrayList<>();
    private final Consumer<Datapath> meaning;

    /** What the search makes of a row. */
    public enum Group {
        /** Integer arithmetic that every processor has. */
        BASE,
        /** That of x86-64-v3. */
        EXTENSION,
        /** Integer instructions that the search takes only from its source. */
        RARE,
        FLOAT
    }

    Opcode(String mnemonic, Group group, List<OperandForm> operands, Consumer<Datapath> meaning) {
        this.mnemonic = mnemonic;
        this.group = group;
        this.operands = operands;
        this.meaning = meaning;
        for (OperandForm operand : operands) {
            fields.addAll(operand.fields());
        }
    }

    public String mnemonic() {
        return mnemonic;
    }

    public Group group() {
        return group;
    }

    public List<OperandForm> operands() {
        return operands;
    }

    /** Those of all operands, in order. */
    public List<Encoding> fields() {
        return fields;
    }

    Consumer<Datapath> meaning() {
        return meaning;
    }

    /** The place of an operand's first field among all. */
    public int firstField(int operand) {
        int first = 0;
        for (int i = 0; i < operand; i++) {
            first += operands.get(i).fields().size();
        }
        return first;
    }

    /** Which operand is written as one in memory, or -1. */
    public int memoryOperand() {
        return IntStream.range(0, operands.size())
                .filter(i -> operands.get(i).kind().isMemory())
                .findFirst()
                .orElse(-1);
    }

    /** Some operands' text, with the text for each field by its place. */
    String fill(int from, int to, IntFunction<String> field) {
        StringBuilder text = new StringBuilder();
        int next = firstField(from);
        for (int i = from; i < to; i++) {
            String template = operands.get(i).template();
            text.append(i > from ? ", " : "");
            int done = 0;
            for (int at = template.indexOf("{}"); at >= 0; at = template.indexOf("{}", done)) {
                text.append(template, done, at).append(field.apply(next++));
                done = at + 2;
            }
            text.append(template, done, template.length());
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return mnemonic + " " + fill(0, operands.size(), i -> fields.get(i).shape());
    }
}
