package dev.foldsmith.ir;

import java.util.List;
import java.util.function.Predicate;

/** A basic block. Its last instruction is the terminator. */
public record Block(String label, List<Instruction> instructions) {
    public Block keeping(Predicate<Instruction> test) {
        return new Block(label, instructions.stream().filter(test).toList());
    }

    public Instruction terminator() {
        return instructions.getLast();
    }
}
