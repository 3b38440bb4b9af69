package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.MachineState;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An instruction of the table, and what it does to registers and to the stack.
 *
 * @param stackAfter the stack pointer afterwards, unless it is neither pointer plus a constant
 * @param leaks the registers whose values go anywhere but into those two pointers, the flags, or a plain address
 */
record KnownInsn(
        Insn insn,
        ReadsAndWrites footprint,
        @Nullable Offset stackAfter,
        @Nullable Offset frameAfter,
        List<Touch> touches,
        Places leaks) {
    /** The stack pointer or the frame pointer before the instruction, plus a constant. */
    record Offset(boolean ofFrame, long constant) {}

    /** An access, and its address where that is such an offset. */
    record Touch(@Nullable Offset address, int bytes, boolean store) {}

    static KnownInsn of(InstructionSet isa, Insn insn) {
        InitialState initial = InitialState.symbolic();
        MachineState state = new MachineState(initial).run(List.of(insn));
        int stack = isa.convention().stackPointer().word();
        int frame = isa.convention().framePointer().word();
        List<Term> leaking = new ArrayList<>();
        java.util.function.Function<Term, Optional<Offset>> offset = term -> {
            MemoryAccess.Span span = new MemoryAccess.Span(term, 0);
            boolean plain = span.base() == initial.word(stack) || span.base() == initial.word(frame);
            leaking.addAll(plain ? List.of() : List.of(term));
            return Optional.of(new Offset(span.base() == initial.word(frame), span.offset()))
                    .filter(_ -> plain);
        };
        List<Touch> touches = new ArrayList<>();
        for (MemoryAccess access : state.accesses()) {
            touches.add(new Touch(
                    offset.apply(access.span().address()).orElse(null),
                    access.span().bytes(),
                    access.isStore()));
            Optional.ofNullable(access.stored()).ifPresent(leaking::add);
        }
        state.writtenWords().stream()
                .filter(word -> word != stack && word != frame && word < Places.FIRST_FLAG)
                .map(state::word)
                .forEach(leaking::add);
        Offset stackAfter = offset.apply(state.word(stack)).orElse(null);
        Offset frameAfter = offset.apply(state.word(frame)).orElse(null);
        return new KnownInsn(
                insn,
                ReadsAndWrites.of(initial, state),
                stackAfter,
                frameAfter,
                touches,
                ReadsAndWrites.inputs(initial, leaking));
    }

    boolean makesFrame() {
        return frameAfter != null && !frameAfter.ofFrame();
    }
}
