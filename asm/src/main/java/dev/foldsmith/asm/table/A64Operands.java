package dev.foldsmith.asm.table;

import dev.foldsmith.asm.isa.Datapath;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.OperandForm;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.isa.RegisterView;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The registers, flags and operands of AArch64. */
final class A64Operands {
    static final int N = 0;
    static final int Z = 1;
    static final int C = 2;
    static final int V = 3;

    static final Register SP = Register.general(31);

    private static final long PLAIN = (1L << SP.number()) - 1;
    private static final long OR_STACK = PLAIN | 1L << SP.number();
    private static final long OR_ZERO = PLAIN | 1L << Register.ZERO.number();

    static final RegisterView X = general("x", 64, "sp");
    static final RegisterView W = general("w", 32, "wsp");
    static final RegisterView S = vector("s", 32, "");
    static final RegisterView D = vector("d", 64, "");
    static final RegisterView Q = vector("q", 128, "");
    static final RegisterView BYTES = vector("v", 128, ".16b");
    static final RegisterView DOUBLES = vector("v", 128, ".2d");

    private static final Encoding BASE = new Encoding.OfRegister(X, OR_STACK);
    private static final Encoding UNSCALED = Encoding.OfNumber.within(-256, 255);

    /** The shifts of a register operand. Only logical instructions have the last. */
    static final List<Map.Entry<String, BinaryOperator<Term>>> SHIFTS = List.of(
            Map.entry("lsl", Term::shl),
            Map.entry("lsr", Term::lshr),
            Map.entry("asr", Term::ashr),
            Map.entry("ror", Circuits::rotateRight));

    /** Each condition is followed by its negation. */
    static final List<String> CONDITION_NAMES =
            List.of("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le");

    static final List<OperandForm> CONDITIONS = IntStream.range(0, CONDITION_NAMES.size())
            .mapToObj(code -> OperandForm.value(CONDITION_NAMES.get(code), 1, (x, _) -> holds(x, code)))
            .toList();

    private A64Operands() {}

    private static RegisterView general(String letter, int width, String stack) {
        return new RegisterView(
                false,
                0,
                width,
                true,
                number -> number >= Register.FIRST_VARIABLE
                        ? letter + RegisterView.letter(number)
                        : number < SP.number()
                                ? letter + number
                                : number == SP.number()
                                        ? stack
                                        : number == Register.ZERO.number() ? letter + "zr" : "");
    }

    private static RegisterView vector(String letter, int width, String lanes) {
        return new RegisterView(
                true,
                0,
                width,
                true,
                number -> number >= Register.FIRST_VARIABLE
                        ? letter + RegisterView.letter(number) + lanes
                        : number <= SP.number() ? letter + number + lanes : "");
    }

    static Term holds(Datapath x, int code) {
        Term holds = switch (code / 2) {
            case 0 -> x.flag(Z);
            case 1 -> x.flag(C);
            case 2 -> x.flag(N);
            case 3 -> x.flag(V);
            case 4 -> x.flag(C).and(x.flag(Z).not());
            case 5 -> x.flag(N).eq(x.flag(V));
            default -> x.flag(N).eq(x.flag(V)).and(x.flag(Z).not());
        };
        return code % 2 == 0 ? holds : holds.not();
    }

    static RegisterView view(int width) {
        return width == Long.SIZE ? X : W;
    }

    static List<OperandForm> reg(int width) {
        return List.of(OperandForm.register(view(width), OR_ZERO));
    }

    static List<OperandForm> regOrStack(int width) {
        return List.of(OperandForm.register(view(width), OR_STACK));
    }

    /** An instruction cannot have both the stack pointer and the zero register in such fields. */
    static List<OperandForm> anyReg(int width) {
        return List.of(OperandForm.register(view(width), OR_STACK | OR_ZERO));
    }

    static List<OperandForm> vec(RegisterView view) {
        return List.of(OperandForm.register(view, OR_STACK));
    }

    static List<OperandForm> number(long least, long greatest, int width) {
        return List.of(OperandForm.immediate("#{}", Encoding.OfNumber.within(least, greatest), width));
    }

    /** A register under each of the first so many shifts. */
    static List<OperandForm> shifted(int width, int kinds) {
        return SHIFTS.stream()
                .limit(kinds)
                .map(shift -> OperandForm.value(
                        "{}, " + shift.getKey() + " #{}",
                        width,
                        (_, f) -> shift.getValue().apply(f.get(0), f.get(1).resize(width)),
                        reg(width).getFirst().field(),
                        Encoding.OfNumber.within(0, width - 1L)))
                .toList();
    }

    static List<OperandForm> extended(int width) {
        List<OperandForm> forms = new ArrayList<>();
        Encoding source = reg(32).getFirst().field();
        for (int bits = Byte.SIZE; bits < width; bits *= 2) {
            for (boolean signed : List.of(false, true)) {
                int kept = bits;
                String name = "{}, " + (signed ? "sxt" : "uxt") + sizeLetter(bits);
                OperandForm.Formula plain = (_, f) -> f.get(0).resize(kept).resize(width, signed);
                forms.add(OperandForm.value(name, width, plain, source));
                forms.add(OperandForm.value(
                        name + " #{}",
                        width,
                        (x, f) -> plain.of(x, f).shl(f.get(1).resize(width)),
                        source,
                        Encoding.OfNumber.within(0, 4)));
            }
        }
        return forms;
    }

    static char sizeLetter(int bits) {
        return "bhw".charAt(Integer.numberOfTrailingZeros(bits / Byte.SIZE));
    }

    /** For a negative one, an assembler takes the opposite instruction, which gives the same flags. */
    static List<OperandForm> addend(int width) {
        Encoding any = Encoding.OfNumber.within(-0xFFF000, 0xFFF000)
                .where(value -> Math.abs(value) <= 0xFFF || (value & 0xFFF) == 0, "12 bits, perhaps shifted by 12");
        return List.of(
                OperandForm.immediate("#{}", any, width),
                OperandForm.value(
                        "#{}, lsl #{}",
                        width,
                        (_, f) -> f.get(0).shl(f.get(1)).resize(width),
                        Encoding.OfNumber.within(0, 0xFFF),
                        Encoding.OfNumber.within(12, 12)));
    }

    static List<OperandForm> bitmask(int width) {
        return List.of(OperandForm.immediate(
                "#{}",
                Encoding.OfNumber.ofWidth(width).where(value -> isBitmask(value, width), "a logical immediate"),
                width));
    }

    static List<OperandForm> movable(int width) {
        return List.of(OperandForm.immediate(
                "#{}",
                Encoding.OfNumber.ofWidth(width)
                        .where(
                                value -> isBitmask(value, width)
                                        || isOneChunk(value, width)
                                        || isOneChunk(~value, width),
                                "what one move can make"),
                width));
    }

    private static boolean isOneChunk(long value, int width) {
        long bits = value & -1L >>> -width;
        return bits >>> (Long.numberOfTrailingZeros(bits) & 48) <= 0xFFFF
                && bits >>> (Long.numberOfTrailingZeros(bits) & 48) >= 0;
    }

    /** Whether it repeats one rotated run of ones. */
    private static boolean isBitmask(long value, int width) {
        long bits = width == Long.SIZE ? value : value << 32 | (value & 0xFFFFFFFFL);
        int runs = Long.bitCount(bits & ~Long.rotateLeft(bits, 1));
        return Integer.bitCount(runs) == 1 && Long.rotateLeft(bits, Long.SIZE / runs) == bits;
    }

    /** A symbol's offset in its page. */
    static Term low12(Term symbol) {
        return symbol.resize(12).resize(Long.SIZE);
    }

    private static OperandForm offset(String template, int width, Encoding offset) {
        return OperandForm.memory(template, width, (_, f) -> f.get(0).add(f.get(1)), BASE, offset);
    }

    private static List<OperandForm> stepping(int width, Encoding step) {
        return List.of(
                offset("[{}, #{}]!", width, step).stepping(),
                OperandForm.memory("[{}], #{}", width, (_, f) -> f.get(0), BASE, step)
                        .stepping());
    }

    static List<OperandForm> unscaled(int width) {
        return List.of(offset("[{}, #{}]", width, UNSCALED));
    }

    /** The addresses of a load or a store. An assembler takes the unscaled instruction for an offset that needs it. */
    static List<OperandForm> mem(int width) {
        int size = width / Byte.SIZE;
        int shift = Integer.numberOfTrailingZeros(size);
        List<OperandForm> forms = new ArrayList<>(stepping(width, UNSCALED));
        forms.addFirst(offset(
                "[{}, #{}]",
                width,
                Encoding.OfNumber.within(-256, 4095L * size)
                        .where(
                                value -> value <= 255 || value % size == 0,
                                "-256..255, or a multiple of " + size + " up to " + 4095 * size)));
        forms.add(OperandForm.memory(
                "[{}, :lo12:{}]", width, (_, f) -> f.get(0).add(low12(f.get(1))), BASE, Encoding.SYMBOL));
        Encoding amount =
                Encoding.OfNumber.within(0, shift).where(value -> value == 0 || value == shift, "0 or " + shift);
        for (String extension : List.of("lsl", "uxtw", "sxtw")) {
            boolean whole = extension.equals("lsl");
            Encoding index = reg(whole ? 64 : 32).getFirst().field();
            UnaryOperator<Term> widened = value -> value.resize(Long.SIZE, extension.equals("sxtw"));
            forms.add(OperandForm.memory(
                    whole ? "[{}, {}]" : "[{}, {}, " + extension + "]",
                    width,
                    (_, f) -> f.get(0).add(widened.apply(f.get(1))),
                    BASE,
                    index));
            forms.add(OperandForm.memory(
                    "[{}, {}, " + extension + " #{}]",
                    width,
                    (_, f) -> f.get(0).add(widened.apply(f.get(1)).shl(f.get(2))),
                    BASE,
                    index,
                    amount));
        }
        return forms;
    }

    /** The addresses of a pair of registers, each of this width. */
    static List<OperandForm> pairMem(int width) {
        int size = width / Byte.SIZE;
        Encoding offset = Encoding.OfNumber.within(-64L * size, 63L * size)
                .where(value -> value % size == 0, "a multiple of " + size + " in " + -64 * size + ".." + 63 * size);
        return OperandForm.either(List.of(offset("[{}, #{}]", 2 * width, offset)), stepping(2 * width, offset));
    }
}
