package dev.foldsmith.asm.isa;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Collects the rows of an instruction set. */
public final class OpcodeTable {
    final List<Opcode> rows = new ArrayList<>();
    final Map<String, List<String>> aliases = new HashMap<>();
    private Opcode.Group group = Opcode.Group.BASE;

    /** Puts the rows that follow in a group. */
    public void group(Opcode.Group next) {
        group = next;
    }

    /** Adds a row for each choice of one form for each operand. */
    @SafeVarargs
    public final void add(String mnemonic, Consumer<Datapath> meaning, List<OperandForm>... operands) {
        List<List<OperandForm>> choices = List.of(List.of());
        for (List<OperandForm> forms : operands) {
            List<List<OperandForm>> longer = new ArrayList<>();
            for (List<OperandForm> choice : choices) {
                for (OperandForm form : forms) {
                    longer.add(new ArrayList<>(choice));
                    longer.getLast().add(form);
                }
            }
            choices = longer;
        }
        for (List<OperandForm> choice : choices) {
            rows.add(new Opcode(mnemonic, group, choice, meaning));
        }
    }

    /** Lets a word stand for a mnemonic. Where it stands for several, the operands must tell which. */
    public void alias(String word, String mnemonic) {
        aliases.computeIfAbsent(word, _ -> new ArrayList<>()).add(mnemonic);
    }
}
