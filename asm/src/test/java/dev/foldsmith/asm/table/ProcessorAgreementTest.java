package dev.foldsmith.asm.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.Insn;
import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.MachineState;
import dev.foldsmith.asm.isa.MemoryAccess;
import dev.foldsmith.asm.isa.Opcode;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.semantics.FloatUnit;
import dev.foldsmith.solve.Samples;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each row of both tables means what the processor does, on random and edge states, and reads back as it is printed. */
class ProcessorAgreementTest {
    private static final long TRIES = 400;
    private static final double[] FLOATS = {
        0,
        1,
        0.5,
        3,
        0.1,
        0x1p31,
        0x1p32,
        0x1p63,
        0x1p64,
        0x1p-1074,
        0x1p-149,
        0x1p-126,
        0x1p-1022,
        Double.MAX_VALUE,
        Float.MAX_VALUE,
        Double.POSITIVE_INFINITY
    };

    private final SplittableRandom random = new SplittableRandom(Long.getLong("seed", 22));

    @TempDir
    Path folder;

    @Test
    void x86() throws Exception {
        agree(X86.SET);
    }

    @Test
    void aarch64() throws Exception {
        agree(A64.SET);
    }

    private void agree(InstructionSet isa) throws Exception {
        Processor processor = new Processor(isa);
        List<Register> registers = processor.registers();
        List<Processor.Trial> trials = new ArrayList<>();
        for (Opcode opcode : isa.opcodes()) {
            int wanted = opcode.memoryOperand() >= 0 ? 3 : opcode.group() == Opcode.Group.FLOAT ? 64 : 16;
            List<Processor.Trial> own = Stream.generate(() -> insn(isa, opcode))
                    .limit(TRIES * wanted)
                    .filter(isa::isEncodable)
                    .flatMap(
                            insn -> state(isa, insn, registers).map(state -> new Processor.Trial(insn, state)).stream())
                    .limit(wanted)
                    .toList();
            if (!opcode.toString().matches("mov[sz]bq <%ah>.*")) {
                assertThat(own).as("trials of %s", opcode).hasSize(wanted);
                Insn insn = own.getFirst().insn();
                assertThat(isa.read(isa.print(insn), false)).as(isa.print(insn)).contains(insn);
            }
            trials.addAll(own);
        }
        List<Processor.State> results = processor.run(trials, folder);
        Map<Opcode, String> wrong = new LinkedHashMap<>();
        for (int i = 0; i < trials.size(); i++) {
            Processor.Trial trial = trials.get(i);
            disagreement(trial, results.get(i), registers)
                    .ifPresent(what -> wrong.putIfAbsent(trial.insn().opcode(), isa.print(trial.insn()) + ": " + what));
        }
        assertThat(wrong.values().stream().limit(20))
                .as("of %d rows", wrong.size())
                .isEmpty();
    }

    private Insn insn(InstructionSet isa, Opcode opcode) {
        int range = random.nextInt(3) == 0 ? 3 : isa == X86.SET ? 16 : Register.ZERO.number() + 1;
        return new Insn(opcode, List.of()).mapAt(index -> switch (opcode.fields()
                .get(index)) {
            case Encoding.OfRegister field -> {
                int number = Long.bitCount(field.numbers()) == 1
                        ? Long.numberOfTrailingZeros(field.numbers())
                        : random.nextInt(range);
                yield new Register(field.view().vector(), number == Processor.RESERVED.number() ? 0 : number);
            }
            case Encoding.OfNumber field -> new Atom.Immediate(number(field));
            case Encoding.OfReal(List<Double> values) -> new Atom.Real(values.get(random.nextInt(values.size())));
            case Encoding.OfSymbol _ -> new Atom.Symbol(Processor.SYMBOL, 16L * random.nextInt(3));
        });
    }

    private long number(Encoding.OfNumber field) {
        return LongStream.generate(() -> switch (random.nextInt(8)) {
                    case 0 -> random.nextBoolean() ? field.least() : field.greatest();
                    case 1, 2, 3 -> random.nextInt(-2, 66);
                    case 4 -> Long.rotateLeft(0x0101010101010101L * ((2 << random.nextInt(7)) - 1), random.nextInt(8));
                    default -> Samples.next(random, 64) >> (random.nextInt(2) * random.nextInt(64));
                })
                .map(field::wrap)
                .filter(field::admits)
                .findFirst()
                .orElseThrow();
    }

    private long word(boolean floating) {
        if (!floating || random.nextInt(4) == 0) {
            int width = 8 << random.nextInt(4);
            return Samples.next(random, width) | (width == 64 || random.nextBoolean() ? 0 : random.nextLong() << width);
        }
        double value = (random.nextBoolean() ? 1 : -1)
                * (random.nextInt(3) > 0 ? FLOATS[random.nextInt(FLOATS.length)] : random.nextDouble(100));
        boolean nan = random.nextInt(5) == 0;
        return random.nextBoolean()
                ? (nan ? random.nextLong() | 0x7FFL << 52 : Double.doubleToLongBits(value))
                : random.nextLong() << 32
                        | Integer.toUnsignedLong(
                                nan ? random.nextInt() | 0xFF << 23 : Float.floatToIntBits((float) value));
    }

    /** A state in which the instruction does not fault, and touches only the test's memory. */
    private Optional<Processor.State> state(InstructionSet isa, Insn insn, List<Register> registers) {
        Processor.State state = new Processor.State();
        boolean floating = insn.opcode().group() == Opcode.Group.FLOAT;
        for (Register register : registers) {
            state.words[register.word()] = word(floating && register.vector());
            if (register.vector()) {
                state.words[register.word() + 1] = random.nextLong();
            }
        }
        List<Register> named = insn.registers().stream()
                .filter(register -> !register.equals(Register.ZERO))
                .toList();
        if (named.size() > 1 && random.nextInt(4) == 0) {
            state.words[named.getLast().word()] =
                    Samples.near(random, state.words[named.get(named.size() - 2).word()], 64);
        }
        IntStream.range(0, isa.flags().size())
                .forEach(flag -> state.words[Places.FIRST_FLAG + flag] = random.nextInt(2));
        ByteBuffer memory = ByteBuffer.wrap(state.memory).order(ByteOrder.LITTLE_ENDIAN);
        while (memory.hasRemaining()) {
            memory.putLong(word(floating));
        }
        MachineState after = lift(insn, state);
        if (!after.accesses().isEmpty() && !isInside(after)) {
            int operand = insn.opcode().memoryOperand();
            Register base = operand < 0
                    ? (insn.opcode().mnemonic().equals("leave")
                            ? isa.convention().framePointer()
                            : isa.convention().stackPointer())
                    : (Register) insn.operand(operand).stream()
                            .filter(Register.class::isInstance)
                            .findFirst()
                            .orElseThrow();
            long address = address(after.accesses().getFirst());
            state.words[base.word()] += 16;
            long scale = (address(lift(insn, state).accesses().getFirst()) - address) / 16;
            long wanted = Processor.MEMORY + 16 + (random.nextBoolean() ? 0 : random.nextInt(32));
            state.words[base.word()] += (wanted - address) / Math.max(1, scale) - 16;
            after = lift(insn, state);
        }
        boolean misalignedStack = isa == A64.SET
                && !after.accesses().isEmpty()
                && named.contains(isa.convention().stackPointer())
                && state.words[isa.convention().stackPointer().word()] % 16 != 0;
        return isInside(after) && after.faults().isZeroConstant() && !misalignedStack
                ? Optional.of(state)
                : Optional.empty();
    }

    private static long address(MemoryAccess access) {
        return access.span().address().value().longValue();
    }

    private static boolean isInside(MachineState state) {
        return state.accesses().stream()
                .allMatch(access -> address(access) >= Processor.MEMORY
                        && address(access)
                                <= Processor.MEMORY
                                        + Processor.MEMORY_BYTES
                                        - access.span().bytes());
    }

    private static MachineState lift(Insn insn, Processor.State state) {
        Terms terms = new Terms();
        InitialState initial = new InitialState(terms, FloatUnit.EXACT) {
            @Override
            public Term word(int index) {
                return terms.constant(index < Places.FIRST_FLAG ? 64 : 1, state.words[index]);
            }

            @Override
            public Term contents(MemoryAccess.Span span) {
                long offset = span.address().value().longValue() - Processor.MEMORY;
                return IntStream.range(0, span.bytes())
                        .mapToObj(
                                i -> terms.constant(8, state.memory[Math.floorMod(offset + i, Processor.MEMORY_BYTES)]))
                        .reduce((low, high) -> high.concat(low))
                        .orElseThrow();
            }
        };
        initial.fix("&" + Processor.SYMBOL, terms.constant(64, Processor.MEMORY));
        return new MachineState(initial).run(List.of(insn));
    }

    /** What is undefined is no constant, and may be anything. */
    private static Optional<String> disagreement(
            Processor.Trial trial, Processor.State real, List<Register> registers) {
        MachineState model = lift(trial.insn(), trial.before());
        byte[] memory = trial.before().memory.clone();
        for (MemoryAccess access : model.accesses()) {
            for (int i = 0; access.isStore() && i < access.span().bytes(); i++) {
                memory[(int) (address(access) - Processor.MEMORY) + i] =
                        access.stored().value().shiftRight(8 * i).byteValue();
            }
        }
        long[] expected = trial.before().words.clone();
        model.writtenWords()
                .forEach(word -> expected[word] =
                        model.word(word).isConstant() ? model.word(word).value().longValue() : real.words[word]);
        return IntStream.range(0, Places.WORDS)
                .filter(word -> expected[word] != real.words[word]
                        && (word >= Places.FIRST_FLAG || registers.contains(Register.ofWord(word))))
                .mapToObj(word -> "word %d is %x, not %x, for %s"
                        .formatted(
                                word,
                                real.words[word],
                                expected[word],
                                trial.insn().registers().stream()
                                        .map(register -> Long.toHexString(trial.before().words[register.word()]))
                                        .toList()))
                .findFirst()
                .or(() -> Optional.of("memory differs").filter(_ -> !Arrays.equals(memory, real.memory)));
    }
}
