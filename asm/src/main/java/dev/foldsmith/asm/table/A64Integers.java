package dev.foldsmith.asm.table;

import static dev.foldsmith.asm.isa.OperandForm.either;
import static dev.foldsmith.asm.table.A64Operands.C;
import static dev.foldsmith.asm.table.A64Operands.CONDITIONS;
import static dev.foldsmith.asm.table.A64Operands.N;
import static dev.foldsmith.asm.table.A64Operands.V;
import static dev.foldsmith.asm.table.A64Operands.Z;
import static dev.foldsmith.asm.table.A64Operands.addend;
import static dev.foldsmith.asm.table.A64Operands.anyReg;
import static dev.foldsmith.asm.table.A64Operands.bitmask;
import static dev.foldsmith.asm.table.A64Operands.extended;
import static dev.foldsmith.asm.table.A64Operands.mem;
import static dev.foldsmith.asm.table.A64Operands.movable;
import static dev.foldsmith.asm.table.A64Operands.number;
import static dev.foldsmith.asm.table.A64Operands.pairMem;
import static dev.foldsmith.asm.table.A64Operands.reg;
import static dev.foldsmith.asm.table.A64Operands.regOrStack;
import static dev.foldsmith.asm.table.A64Operands.shifted;
import static dev.foldsmith.asm.table.A64Operands.unscaled;

import dev.foldsmith.asm.isa.Datapath;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.Opcode;
import dev.foldsmith.asm.isa.OpcodeTable;
import dev.foldsmith.asm.isa.OperandForm;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The integer rows of AArch64's table. The destination is the first operand. */
final class A64Integers {
    private final OpcodeTable table;
    private final int width;
    private final List<OperandForm> reg;

    private A64Integers(OpcodeTable table, int width) {
        this.table = table;
        this.width = width;
        this.reg = reg(width);
    }

    static void addTo(OpcodeTable table) {
        for (int width : List.of(32, 64)) {
            A64Integers rows = new A64Integers(table, width);
            table.group(Opcode.Group.BASE);
            rows.sums();
            rows.logic();
            rows.products();
            rows.bits();
            rows.conditionals();
            rows.moves();
        }
        table.add("nop", _ -> {});
        table.add(
                "adrp",
                x -> x.set(0, x.get(1).xor(A64Operands.low12(x.get(1)))),
                reg(64),
                List.of(OperandForm.immediate("{}", Encoding.SYMBOL, 64)));
        table.add(
                "add",
                x -> x.set(0, x.get(1).add(A64Operands.low12(x.get(2)))),
                regOrStack(64),
                regOrStack(64),
                List.of(OperandForm.immediate(":lo12:{}", Encoding.SYMBOL, 64)));
    }

    private void moves() {
        table.add("mov", x -> x.set(0, x.get(1)), anyReg(width), anyReg(width));
        table.add(
                "mov",
                x -> x.set(0, x.get(1)),
                List.of(OperandForm.register(A64Operands.view(width), Integer.MAX_VALUE)),
                movable(width));
        transfers(table, "", reg, width);
        for (int bits = Byte.SIZE; bits < width; bits *= 2) {
            int kept = bits;
            char size = A64Operands.sizeLetter(bits);
            table.add("sxt" + size, x -> x.set(0, x.get(1).resize(kept).resizeSigned(width)), reg, reg(32));
            table.add("ldrs" + size, x -> x.set(0, x.get(1).resizeSigned(width)), reg, mem(bits));
            table.add("ldurs" + size, x -> x.set(0, x.get(1).resizeSigned(width)), reg, unscaled(bits));
            if (width == Integer.SIZE) {
                table.add("uxt" + size, x -> x.set(0, x.get(1).resize(kept)), reg, reg);
                transfers(table, String.valueOf(size), reg, bits);
            }
        }
        table.group(Opcode.Group.RARE);
        Encoding chunk = Encoding.OfNumber.within(0, 0xFFFF);
        Encoding place = Encoding.OfNumber.within(0, width - 16L)
                .where(value -> value % 16 == 0, "a multiple of 16 below " + width);
        for (boolean placed : List.of(false, true)) {
            // The operand is the chunk's mask above its bits.
            OperandForm.Formula formula = (_, f) -> {
                Term shift = (placed ? f.get(1) : f.get(0).like(0)).resize(width);
                return shift.like(0xFFFF)
                        .shl(shift)
                        .concat(f.get(0).resize(width).shl(shift));
            };
            List<OperandForm> operand = List.of(
                    placed
                            ? OperandForm.value("#{}, lsl #{}", 2 * width, formula, chunk, place)
                            : OperandForm.value("#{}", 2 * width, formula, chunk));
            table.add("movz", x -> x.set(0, x.get(1)), reg, operand);
            table.add("movn", x -> x.set(0, x.get(1).resize(width).not()), reg, operand);
            table.add(
                    "movk",
                    x -> x.set(
                            0,
                            x.get(0)
                                    .and(x.get(1).extract(width, width).not())
                                    .or(x.get(1).resize(width))),
                    reg,
                    operand);
        }
    }

    /** The loads and stores of so many bits of a register, and those of pairs of whole ones. */
    static void transfers(OpcodeTable table, String suffix, List<OperandForm> data, int bits) {
        table.add("ldr" + suffix, x -> x.set(0, x.get(1)), data, mem(bits));
        table.add("ldur" + suffix, x -> x.set(0, x.get(1)), data, unscaled(bits));
        table.add("str" + suffix, x -> x.set(1, x.get(0)), data, mem(bits));
        table.add("stur" + suffix, x -> x.set(1, x.get(0)), data, unscaled(bits));
        if (suffix.isEmpty()) {
            table.add(
                    "ldp",
                    x -> {
                        x.set(0, x.load(x.address(2), bits));
                        x.set(1, x.load(x.address(2).add(bits / Byte.SIZE), bits));
                    },
                    data,
                    data,
                    pairMem(bits));
            table.add(
                    "stp",
                    x -> {
                        x.store(x.address(2), x.get(0));
                        x.store(x.address(2).add(bits / Byte.SIZE), x.get(1));
                    },
                    data,
                    data,
                    pairMem(bits));
        }
    }

    private void sums() {
        List<OperandForm> shifted = shifted(width, 3);
        List<OperandForm> onStack = either(addend(width), extended(width));
        for (boolean subtracts : List.of(false, true)) {
            String name = subtracts ? "sub" : "add";
            Consumer<Datapath> plain =
                    x -> x.set(0, subtracts ? x.get(1).sub(x.get(2)) : x.get(1).add(x.get(2)));
            table.add(name, plain, anyReg(width), anyReg(width), reg);
            table.add(name, plain, reg, reg, shifted);
            table.add(name, plain, regOrStack(width), regOrStack(width), onStack);
            Consumer<Datapath> flagging = x -> x.set(0, flagged(x, x.get(1), x.get(2), subtracts, x.truth(false)));
            table.add(name + "s", flagging, reg, reg, either(reg, shifted));
            table.add(name + "s", flagging, reg, regOrStack(width), onStack);
            Consumer<Datapath> compare = x -> flagged(x, x.get(0), x.get(1), subtracts, x.truth(false));
            table.add(subtracts ? "cmp" : "cmn", compare, reg, either(reg, shifted));
            table.add(subtracts ? "cmp" : "cmn", compare, regOrStack(width), onStack);
            table.add(
                    subtracts ? "sbcs" : "adcs",
                    x -> x.set(
                            0,
                            flagged(
                                    x,
                                    x.get(1),
                                    x.get(2),
                                    subtracts,
                                    subtracts ? x.flag(C).not() : x.flag(C))),
                    reg,
                    reg,
                    reg);
            table.add(
                    subtracts ? "ccmp" : "ccmn",
                    x -> {
                        setFlags(x, x.get(2));
                        x.flagsIf(x.get(3), () -> compare.accept(x));
                    },
                    reg,
                    either(reg, number(0, 31, width)),
                    number(0, 15, 4),
                    CONDITIONS);
        }
        table.add(
                "adc",
                x -> x.set(0, Circuits.Sum.add(x.get(1), x.get(2), x.flag(C)).value()),
                reg,
                reg,
                reg);
        table.add(
                "sbc",
                x -> x.set(
                        0,
                        Circuits.Sum.subtract(x.get(1), x.get(2), x.flag(C).not())
                                .value()),
                reg,
                reg,
                reg);
        table.add("neg", x -> x.set(0, x.get(1).neg()), reg, either(reg, shifted));
        table.add(
                "negs",
                x -> x.set(0, flagged(x, x.constant(width, 0), x.get(1), true, x.truth(false))),
                reg,
                either(reg, shifted));
    }

    /** From four bits, of which N is the highest. */
    static void setFlags(Datapath x, Term nzcv) {
        for (int flag = N; flag <= V; flag++) {
            x.flag(flag, nzcv.bit(V - flag));
        }
    }

    private static Term flagged(Datapath x, Term a, Term b, boolean subtracts, Term carry) {
        Circuits.Sum sum = subtracts ? Circuits.Sum.subtract(a, b, carry) : Circuits.Sum.add(a, b, carry);
        classified(x, sum.value());
        x.flag(C, subtracts ? sum.carry().not() : sum.carry());
        x.flag(V, sum.overflow());
        return sum.value();
    }

    private static Term classified(Datapath x, Term result) {
        x.flag(N, result.sign());
        x.flag(Z, result.isZero());
        x.clear(C, V);
        return result;
    }

    private void logic() {
        List<OperandForm> second = either(reg, shifted(width, 4));
        List<OperandForm> any = either(second, bitmask(width));
        logic("and", "bic", Term::and);
        logic("orr", "orn", Term::or);
        logic("eor", "eon", Term::xor);
        table.add("ands", x -> x.set(0, classified(x, x.get(1).and(x.get(2)))), reg, reg, any);
        table.add("bics", x -> x.set(0, classified(x, x.get(1).and(x.get(2).not()))), reg, reg, second);
        table.add("tst", x -> classified(x, x.get(0).and(x.get(1))), reg, any);
        table.add("mvn", x -> x.set(0, x.get(1).not()), reg, second);
    }

    private void logic(String name, String negating, BinaryOperator<Term> operation) {
        List<OperandForm> second = either(reg, shifted(width, 4));
        Consumer<Datapath> plain = x -> x.set(0, operation.apply(x.get(1), x.get(2)));
        table.add(name, plain, reg, reg, second);
        table.add(name, plain, regOrStack(width), reg, bitmask(width));
        table.add(negating, x -> x.set(0, operation.apply(x.get(1), x.get(2).not())), reg, reg, second);
    }

    private void products() {
        products("mul", "madd", "msub", reg, x -> x.get(1).mul(x.get(2)));
        table.add("mneg", x -> x.set(0, x.get(1).mul(x.get(2)).neg()), reg, reg, reg);
        for (boolean signed : List.of(false, true)) {
            String sign = signed ? "s" : "u";
            table.add(
                    sign + "div",
                    x -> x.set(
                            0,
                            x.get(2)
                                    .isZero()
                                    .ite(x.get(2), x.get(1).apply(signed ? Term.Kind.SDIV : Term.Kind.UDIV, x.get(2)))),
                    reg,
                    reg,
                    reg);
            if (width == Long.SIZE) {
                products(
                        sign + "mull",
                        sign + "maddl",
                        sign + "msubl",
                        reg(32),
                        x -> Circuits.wideProduct(x.get(1), x.get(2), signed));
                table.add(
                        sign + "mulh", x -> x.set(0, Circuits.highProduct(x.get(1), x.get(2), signed)), reg, reg, reg);
            }
        }
    }

    private void products(
            String alone,
            String adding,
            String subtracting,
            List<OperandForm> factor,
            java.util.function.Function<Datapath, Term> product) {
        table.add(alone, x -> x.set(0, product.apply(x)), reg, factor, factor);
        table.add(adding, x -> x.set(0, x.get(3).add(product.apply(x))), reg, factor, factor, reg);
        table.add(subtracting, x -> x.set(0, x.get(3).sub(product.apply(x))), reg, factor, factor, reg);
    }

    private void bits() {
        List<OperandForm> position = number(0, width - 1L, width);
        List<OperandForm> length = number(1, width, width);
        A64Operands.SHIFTS.forEach(shift -> table.add(
                shift.getKey(),
                x -> x.set(0, shift.getValue().apply(x.get(1), Circuits.modulo(x.get(2), width, width))),
                reg,
                reg,
                either(reg, position)));
        table.add("extr", x -> x.set(0, Circuits.funnel(x.get(1), x.get(2), x.get(3))), reg, reg, reg, position);
        table.add("clz", x -> x.set(0, x.get(1).count(Term.Kind.CTLZ)), reg, reg);
        table.add(
                "cls",
                x -> x.set(
                        0,
                        x.get(1)
                                .xor(x.get(1).sign().resizeSigned(width))
                                .count(Term.Kind.CTLZ)
                                .add(-1)),
                reg,
                reg);
        table.add("rbit", x -> x.set(0, Circuits.reversed(x.get(1), 1)), reg, reg);
        table.add("rev", x -> x.set(0, Circuits.reversed(x.get(1), Byte.SIZE)), reg, reg);
        table.add(
                "ubfx",
                x -> x.set(0, x.get(1).lshr(x.get(2)).and(Circuits.mask(x.get(3)))),
                reg,
                reg,
                position,
                length);
        table.add("sbfx", x -> x.set(0, signExtended(x.get(1).lshr(x.get(2)), x.get(3))), reg, reg, position, length);
        table.add(
                "ubfiz",
                x -> x.set(0, x.get(1).and(Circuits.mask(x.get(3))).shl(x.get(2))),
                reg,
                reg,
                position,
                length);
        table.add("sbfiz", x -> x.set(0, signExtended(x.get(1), x.get(3)).shl(x.get(2))), reg, reg, position, length);
        table.add(
                "bfi",
                x -> insert(x, x.get(1).shl(x.get(2)), Circuits.mask(x.get(3)).shl(x.get(2))),
                reg,
                reg,
                position,
                length);
        table.add(
                "bfxil", x -> insert(x, x.get(1).lshr(x.get(2)), Circuits.mask(x.get(3))), reg, reg, position, length);
    }

    private static Term signExtended(Term value, Term bits) {
        Term spare = bits.like(value.width()).sub(bits);
        return value.shl(spare).ashr(spare);
    }

    private static void insert(Datapath x, Term value, Term mask) {
        x.set(0, x.get(0).and(mask.not()).or(value.and(mask)));
    }

    private void conditionals() {
        table.add("csel", x -> x.set(0, x.get(3).ite(x.get(1), x.get(2))), reg, reg, reg, CONDITIONS);
        conditional("inc", value -> value.add(1));
        conditional("inv", Term::not);
        conditional("neg", Term::neg);
        table.add("cset", x -> x.set(0, x.get(1)), reg, CONDITIONS);
        table.add("csetm", x -> x.set(0, x.get(1).resizeSigned(width)), reg, CONDITIONS);
    }

    private void conditional(String name, UnaryOperator<Term> change) {
        table.add(
                "cs" + name, x -> x.set(0, x.get(3).ite(x.get(1), change.apply(x.get(2)))), reg, reg, reg, CONDITIONS);
        table.add("c" + name, x -> x.set(0, x.get(2).ite(change.apply(x.get(1)), x.get(1))), reg, reg, CONDITIONS);
    }
}
