package dev.foldsmith.asm.apply;

import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.pattern.Proposition;
import dev.foldsmith.semantics.FloatUnit;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One rewrite in its real surroundings: the statements from a match's first to its last, and what stands for them.
 *
 * @param frame absent unless it is private throughout
 */
record Window(
        InstructionSet isa, List<Insn> source, List<Insn> target, Liveness.Live after, Frames.@Nullable Frame frame)
        implements Proposition {
    @Override
    public Places live() {
        return after.places();
    }

    @Override
    public InitialState initialState(boolean exact) {
        InitialState initial = exact ? new InitialState(new Terms(), FloatUnit.EXACT) : InitialState.symbolic();
        if (frame != null && frame.frame().isPresent()) {
            Term stack = initial.word(isa.convention().stackPointer().word());
            initial.fix(
                    isa.convention().framePointer().word(),
                    stack.add(frame.frame().getAsLong() - frame.stack()));
        }
        return initial;
    }

    @Override
    public boolean isDead(MemoryAccess store, InitialState initial) {
        OptionalLong offset = stackOffset(store, initial);
        return frame != null
                && offset.isPresent()
                && after.isDead(offset.getAsLong() + frame.stack(), store.span().bytes());
    }

    @Override
    public boolean areApart(MemoryAccess earlier, MemoryAccess later, InitialState initial) {
        return frame != null && isFrameAndForeign(-frame.stack(), earlier, later, initial);
    }
}
