package dev.foldsmith.asm.isa;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** A machine instruction: a row of the table, and an atom for each of its fields. */
public record Insn(Opcode opcode, List<Atom> atoms) {
    /** The same row with other atoms. An integer is wrapped as its field holds it. */
    public Insn map(UnaryOperator<Atom> change) {
        return mapAt(field -> change.apply(atoms.get(field)));
    }

    /** The same, given each field's place. */
    public Insn mapAt(IntFunction<Atom> change) {
        List<Atom> changed = new ArrayList<>();
        for (Encoding field : opcode.fields()) {
            Atom atom = change.apply(changed.size());
            changed.add(
                    atom instanceof Atom.Immediate(long value) && field instanceof Encoding.OfNumber number
                            ? new Atom.Immediate(number.wrap(value))
                            : atom);
        }
        return new Insn(opcode, changed);
    }

    public Insn renamed(UnaryOperator<Register> names) {
        return map(atom -> atom instanceof Register register ? names.apply(register) : atom);
    }

    /** The registers that it names. */
    public List<Register> registers() {
        return atoms.stream()
                .filter(Register.class::isInstance)
                .map(Register.class::cast)
                .toList();
    }

    /** The atoms of one operand. */
    public List<Atom> operand(int index) {
        return atoms.subList(opcode.firstField(index), opcode.firstField(index + 1));
    }
}
