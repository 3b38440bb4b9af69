package dev.foldsmith.asm.table;

import dev.foldsmith.asm.isa.Datapath;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.OperandForm;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.isa.RegisterView;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The registers, flags and operands of x86-64, in AT&T's syntax. */
final class X86Operands {
    static final int CF = 0;
    static final int PF = 1;
    static final int AF = 2;
    static final int ZF = 3;
    static final int SF = 4;
    static final int OF = 5;

    static final Register RAX = Register.general(0);
    static final Register RCX = Register.general(1);
    static final Register RDX = Register.general(2);
    static final Register RSP = Register.general(4);
    static final Register RBP = Register.general(5);

    private static final int COUNT = 16;
    private static final long ANY = (1L << COUNT) - 1;
    private static final List<String> STEMS = List.of("ax", "cx", "dx", "bx", "sp", "bp", "si", "di");

    static final RegisterView QUAD = general(64, "", stem -> "r" + stem);
    static final RegisterView LONG = general(32, "d", stem -> "e" + stem);
    static final RegisterView WORD = general(16, "w", stem -> stem);
    static final RegisterView BYTE = general(8, "b", stem -> stem.replace("x", "") + "l");
    static final RegisterView HIGH = new RegisterView(
            false, 8, 8, false, number -> number < 4 ? "%" + STEMS.get(number).charAt(0) + "h" : "");
    static final RegisterView VECTOR = new RegisterView(
            true,
            0,
            128,
            true,
            number -> number >= Register.FIRST_VARIABLE
                    ? "%xmm" + RegisterView.letter(number)
                    : number < COUNT ? "%xmm" + number : "");

    static final List<OperandForm> XMM = List.of(OperandForm.register(VECTOR, ANY));
    static final List<OperandForm> CL = List.of(OperandForm.register(BYTE, 1L << RCX.number()));
    static final List<OperandForm> COUNT_BYTE =
            List.of(OperandForm.immediate("${}", Encoding.OfNumber.within(0, 255), 8));

    private static final Encoding.OfNumber INT32 =
            Encoding.OfNumber.within(Integer.MIN_VALUE, Integer.MAX_VALUE).where(_ -> true, "32 bits, signed");
    private static final Encoding BASE = new Encoding.OfRegister(QUAD, ANY);
    private static final Encoding INDEX = new Encoding.OfRegister(QUAD, ANY & ~(1L << RSP.number()));
    private static final Encoding SCALE =
            Encoding.OfNumber.within(1, 8).where(scale -> Long.bitCount(scale) == 1, "1, 2, 4 or 8");

    private X86Operands() {}

    private static RegisterView general(int width, String suffix, UnaryOperator<String> legacy) {
        return new RegisterView(
                false,
                0,
                width,
                width >= Integer.SIZE,
                number -> number >= Register.FIRST_VARIABLE
                        ? "%r" + RegisterView.letter(number) + suffix
                        : number < STEMS.size()
                                ? "%" + legacy.apply(STEMS.get(number))
                                : number < COUNT ? "%r" + number + suffix : "");
    }

    static RegisterView view(int width) {
        return switch (width) {
            case 8 -> BYTE;
            case 16 -> WORD;
            case 32 -> LONG;
            default -> QUAD;
        };
    }

    /** The letter that ends a mnemonic for operands of this width. */
    static char suffix(int width) {
        return "bwlq".charAt(Integer.numberOfTrailingZeros(width / Byte.SIZE));
    }

    static List<OperandForm> reg(int width) {
        OperandForm low = OperandForm.register(view(width), ANY);
        return width == Byte.SIZE ? List.of(low, OperandForm.register(HIGH, 0b1111)) : List.of(low);
    }

    /** An immediate has at most 32 bits, and is sign-extended. */
    static List<OperandForm> imm(int width) {
        return List.of(
                OperandForm.immediate("${}", width == Long.SIZE ? INT32 : Encoding.OfNumber.ofWidth(width), width));
    }

    static List<OperandForm> mem(int width) {
        return List.of(
                OperandForm.memory("{}({})", width, (_, f) -> f.get(1).add(f.get(0)), INT32, BASE),
                OperandForm.memory(
                        "{}({},{},{})",
                        width,
                        (_, f) -> f.get(1).add(scaled(f.get(2), f.get(3))).add(f.get(0)),
                        INT32,
                        BASE,
                        INDEX,
                        SCALE),
                OperandForm.memory(
                        "{}(,{},{})",
                        width,
                        (_, f) -> scaled(f.get(1), f.get(2)).add(f.get(0)),
                        INT32,
                        INDEX,
                        SCALE),
                OperandForm.memory("{}(%rip)", width, (_, f) -> f.get(0), Encoding.SYMBOL));
    }

    /** A choice of four shifts, which a solver finds far easier than a product with a variable scale. */
    private static Term scaled(Term index, Term scale) {
        Term scaled = index;
        for (int shift = 1; shift <= 3; shift++) {
            scaled = scale.bit(shift).ite(index.shl(index.like(shift)), scaled);
        }
        return scaled;
    }

    static List<OperandForm> regOrMem(int width) {
        return OperandForm.either(reg(width), mem(width));
    }

    /**
     * A condition on the flags.
     *
     * @param names the usual one first
     */
    record Condition(List<String> names, Places reads, java.util.function.Function<Datapath, Term> holds) {}

    static final List<Condition> CONDITIONS = Stream.of(
                    conditions("o", "no", x -> x.flag(OF), OF),
                    conditions("b c nae", "ae nc nb", x -> x.flag(CF), CF),
                    conditions("e z", "ne nz", x -> x.flag(ZF), ZF),
                    conditions("be na", "a nbe", x -> x.flag(CF).or(x.flag(ZF)), CF, ZF),
                    conditions("s", "ns", x -> x.flag(SF), SF),
                    conditions("p pe", "np po", x -> x.flag(PF), PF),
                    conditions("l nge", "ge nl", x -> x.flag(SF).xor(x.flag(OF)), SF, OF),
                    conditions("le ng", "g nle", x -> x.flag(SF).xor(x.flag(OF)).or(x.flag(ZF)), SF, OF, ZF))
            .flatMap(List::stream)
            .toList();

    private static List<Condition> conditions(
            String names, String negated, java.util.function.Function<Datapath, Term> holds, int... flags) {
        Places reads = IntStream.of(flags).mapToObj(Places::flag).reduce(Places.NONE, Places::or);
        return List.of(
                new Condition(List.of(names.split(" ")), reads, holds),
                new Condition(List.of(negated.split(" ")), reads, holds.andThen(Term::not)));
    }
}
