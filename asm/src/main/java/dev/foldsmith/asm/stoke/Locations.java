package dev.foldsmith.asm.stoke;

import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a search's programs read and write, each numbered by a bit of one {@code long}: a few registers, the flags, whether
 * an instruction has faulted, and cells of memory. The source's own stack slots become variables, which stand in for
 * registers until the search has found real ones.
 */
final class Locations {
    static final int FIRST_FLAG = 48;
    static final int FAULT = FIRST_FLAG + 6;
    static final int FIRST_CELL = FAULT + 1;
    static final long FLAGS = 0x3FL << FIRST_FLAG;
    static final long REGISTERS = (1L << FIRST_FLAG) - 1;

    final List<Register> registers = new ArrayList<>();
    final List<Cell> cells = new ArrayList<>();

    /** Bytes at a fixed distance from what a register holds at first. */
    record Cell(Register base, long offset, int bytes) {
        MemoryAccess.Span in(InitialState initial) {
            return new MemoryAccess.Span(initial.word(base.word()).add(offset), bytes);
        }
    }

    int of(Register register) {
        return numbered(registers, register, FIRST_FLAG, "registers and stack slots");
    }

    int of(Cell cell) {
        return FIRST_CELL + numbered(cells, cell, Long.SIZE - FIRST_CELL, "places in memory");
    }

    /** That of a register's or a flag's word in a machine's state. */
    int ofWord(int word) {
        return word >= Places.FIRST_FLAG ? FIRST_FLAG + word - Places.FIRST_FLAG : of(Register.ofWord(word));
    }

    private static <T> int numbered(List<T> known, T item, int limit, String what) {
        if (!known.contains(item)) {
            known.add(item);
        }
        if (known.size() > limit) {
            throw Refusal.unsupported(0, "a search with more than " + limit + " " + what);
        }
        return known.indexOf(item);
    }

    long registers(Predicate<Register> test) {
        return IntStream.range(0, registers.size())
                .filter(i -> test.test(registers.get(i)))
                .mapToLong(i -> 1L << i)
                .sum();
    }

    /** A location's value, given that of a word and of a span. */
    Term term(
            int location,
            InitialState initial,
            IntFunction<Term> word,
            java.util.function.Function<MemoryAccess.Span, Term> memory) {
        return location >= FIRST_CELL
                ? memory.apply(cells.get(location - FIRST_CELL).in(initial))
                : word.apply(
                        location >= FIRST_FLAG
                                ? Places.FIRST_FLAG + location - FIRST_FLAG
                                : registers.get(location).word());
    }

    /** All that have a value at first. */
    int[] inputs() {
        return Stream.of(
                        IntStream.range(0, registers.size()),
                        IntStream.range(FIRST_FLAG, FAULT),
                        IntStream.range(FIRST_CELL, FIRST_CELL + cells.size()))
                .flatMapToInt(each -> each)
                .toArray();
    }
}
