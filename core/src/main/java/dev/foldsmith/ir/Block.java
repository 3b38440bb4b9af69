package dev.foldsmith.ir;

import java.util.List;

/** A basic block. Its last instruction is the terminator. */
public record Block(String label, List<Instruction> instructions) {
    public Instruction terminator() {
        return instructions.getLast();
    }
}
