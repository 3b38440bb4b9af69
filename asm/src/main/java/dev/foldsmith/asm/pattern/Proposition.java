package dev.foldsmith.asm.pattern;

import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiPredicate;

/** That a target may stand for a source, in some surroundings. */
public interface Proposition {
    InstructionSet isa();

    List<Insn> source();

    List<Insn> target();

    /** The registers and flags that must agree afterwards. */
    Places live();

    /** A fresh state with all that is known of it. Its float arithmetic is exact, or left open. */
    InitialState initialState(boolean exact);

    /** Whether nothing reads afterwards what this store of the source has written. */
    boolean isDead(MemoryAccess store, InitialState initial);

    /** Whether an earlier and a later access of the source are known not to overlap. */
    boolean areApart(MemoryAccess earlier, MemoryAccess later, InitialState initial);

    /** How far above the initial stack pointer an access begins, where its address shows that. */
    default OptionalLong stackOffset(MemoryAccess access, InitialState initial) {
        return access.span().base()
                        == initial.word(isa().convention().stackPointer().word())
                ? OptionalLong.of(access.span().offset())
                : OptionalLong.empty();
    }

    /** Whether an access lies below this offset from the initial stack pointer. */
    default boolean isBelow(long top, MemoryAccess access, InitialState initial) {
        return stackOffset(access, initial).stream()
                .anyMatch(offset -> offset <= top - access.span().bytes());
    }

    /** Whether one access is to a frame that no pointer reaches, and the other's address does not come from the stack pointer. */
    default boolean isFrameAndForeign(long top, MemoryAccess one, MemoryAccess other, InitialState initial) {
        Term stack = initial.word(isa().convention().stackPointer().word());
        BiPredicate<MemoryAccess, MemoryAccess> test = (frame, foreign) -> isBelow(top, frame, initial)
                && !Terms.variables(List.of(foreign.span().address())).contains(stack);
        return test.test(one, other) || test.test(other, one);
    }
}
