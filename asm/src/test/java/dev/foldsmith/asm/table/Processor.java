package dev.foldsmith.asm.table;

import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs single instructions on this processor, or under qemu where it is of another architecture. */
final class Processor {
    /** Where the record that is exchanged with the program lies. Its words are the state's, then its stub, then memory. */
    private static final long RECORD = 0x1000_0000;

    private static final int STUB = Places.WORDS;
    private static final int PACKED_FLAGS = STUB + 1;
    static final int MEMORY_BYTES = 96;
    private static final int MEMORY_OFFSET = 8 * (PACKED_FLAGS + 1);
    private static final int RECORD_BYTES = MEMORY_OFFSET + MEMORY_BYTES;
    static final long MEMORY = RECORD + MEMORY_OFFSET;
    /** The symbol at that address. */
    static final String SYMBOL = "memory";
    /** AArch64's program needs it to find the record. */
    static final Register RESERVED = Register.general(30);

    private final InstructionSet isa;
    private final boolean x86;
    private final List<Integer> flagBits;

    /** The words of a state, and the memory that it may touch. */
    static final class State {
        final long[] words = new long[Places.WORDS];
        final byte[] memory = new byte[MEMORY_BYTES];
    }

    record Trial(Insn insn, State before) {}

    Processor(InstructionSet isa) {
        this.isa = isa;
        this.x86 = isa == X86.SET;
        this.flagBits = x86 ? List.of(0, 2, 4, 6, 7, 11) : List.of(31, 30, 29, 28);
    }

    List<Register> registers() {
        return Stream.concat(isa.registers(false).stream(), isa.registers(true).stream())
                .filter(register -> !register.equals(RESERVED))
                .toList();
    }

    /** The state after each trial. */
    List<State> run(List<Trial> trials, Path folder) throws IOException, InterruptedException {
        Map<Insn, Integer> stubs = new LinkedHashMap<>();
        ByteBuffer input = ByteBuffer.allocate(trials.size() * RECORD_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (Trial trial : trials) {
            stubs.putIfAbsent(trial.insn(), stubs.size());
            LongStream.of(trial.before().words).forEach(input::putLong);
            input.putLong(stubs.get(trial.insn()));
            input.putLong(IntStream.range(0, flagBits.size())
                    .mapToLong(i -> trial.before().words[Places.FIRST_FLAG + i] << flagBits.get(i))
                    .sum());
            input.put(trial.before().memory);
        }
        Files.write(folder.resolve("in"), input.array());
        Path program = Programs.link(
                isa,
                x86 ? x86(stubs.keySet()) : aarch64(stubs.keySet()),
                folder,
                "--section-start=.record=" + Long.toHexString(RECORD));
        ByteBuffer output = ByteBuffer.wrap(Programs.run(isa, program, folder.resolve("in")))
                .order(ByteOrder.LITTLE_ENDIAN);
        return trials.stream()
                .map(_ -> {
                    State after = new State();
                    Arrays.setAll(after.words, _ -> output.getLong());
                    output.getLong();
                    long flags = output.getLong();
                    IntStream.range(0, flagBits.size())
                            .forEach(i -> after.words[Places.FIRST_FLAG + i] = flags >> flagBits.get(i) & 1);
                    output.get(after.memory);
                    return after;
                })
                .toList();
    }

    /** A line for each register, given its name and its offset in the record. */
    private String each(String general, String vector) {
        return registers().stream()
                .filter(register -> x86 || !register.equals(isa.convention().stackPointer()))
                .map(register ->
                        (register.vector() ? vector : general).formatted(isa.name(register), 8 * register.word()))
                .collect(Collectors.joining("\n"));
    }

    private String stubs(Set<Insn> insns, String jump) {
        return insns.stream()
                        .map(insn -> ".balign 32\n" + isa.print(insn) + "\n" + jump + " save\n")
                        .collect(Collectors.joining("", ".balign 32\nstubs:\n", ""))
                + """
                .section .record, "aw"
                record: .zero %d
                memory: .zero %d
                stack:
                """.formatted(MEMORY_OFFSET, MEMORY_BYTES + 256);
    }

    private String x86(Set<Insn> insns) {
        return """
                .globl _start
                _start: xorl %%eax, %%eax; xorl %%edi, %%edi; movl $record, %%esi; movl $%1$d, %%edx; syscall
                testq %%rax, %%rax; jz done
                shlq $5, record+%2$d; addq $stubs, record+%2$d
                movl $stack, %%esp; pushq record+%3$d; popfq
                %4$s
                jmp *record+%2$d
                save: %5$s
                movl $stack, %%esp; pushfq; popq record+%3$d
                movl $1, %%eax; movl $1, %%edi; movl $record, %%esi; movl $%1$d, %%edx; syscall
                jmp _start
                done: movl $60, %%eax; syscall
                """.formatted(
                                RECORD_BYTES,
                                8 * STUB,
                                8 * PACKED_FLAGS,
                                each("movq record+%2$d, %1$s", "movups record+%2$d, %1$s"),
                                each("movq %1$s, record+%2$d", "movups %1$s, record+%2$d"))
                + stubs(insns, "jmp");
    }

    private String aarch64(Set<Insn> insns) {
        return """
                .globl _start
                _start: mov x0, 0; adrp x1, record; mov x2, %1$d; mov x8, 63; svc 0
                cbz x0, done
                adrp x30, record; ldr x0, [x30, %3$d]; msr nzcv, x0; ldr x0, [x30, 248]; mov sp, x0
                ldr x0, [x30, %2$d]; adr x1, stubs; add x0, x1, x0, lsl 5; str x0, [x30, %2$d]
                %4$s
                ldr x30, [x30, %2$d]; br x30
                save: adrp x30, record
                %5$s
                mrs x0, nzcv; str x0, [x30, %3$d]; mov x0, sp; str x0, [x30, 248]
                mov x0, 1; mov x1, x30; mov x2, %1$d; mov x8, 64; svc 0
                b _start
                done: mov x8, 93; svc 0
                """.formatted(
                                RECORD_BYTES,
                                8 * STUB,
                                8 * PACKED_FLAGS,
                                each("ldr %s, [x30, %d]", "ldr %s, [x30, %d]"),
                                each("str %s, [x30, %d]", "str %s, [x30, %d]"))
                + stubs(insns, "b");
    }
}
