package dev.foldsmith.asm.table;

import static dev.foldsmith.asm.isa.OperandForm.either;
import static dev.foldsmith.asm.table.X86Operands.AF;
import static dev.foldsmith.asm.table.X86Operands.CF;
import static dev.foldsmith.asm.table.X86Operands.CL;
import static dev.foldsmith.asm.table.X86Operands.COUNT_BYTE;
import static dev.foldsmith.asm.table.X86Operands.OF;
import static dev.foldsmith.asm.table.X86Operands.PF;
import static dev.foldsmith.asm.table.X86Operands.QUAD;
import static dev.foldsmith.asm.table.X86Operands.RAX;
import static dev.foldsmith.asm.table.X86Operands.RBP;
import static dev.foldsmith.asm.table.X86Operands.RDX;
import static dev.foldsmith.asm.table.X86Operands.RSP;
import static dev.foldsmith.asm.table.X86Operands.SF;
import static dev.foldsmith.asm.table.X86Operands.ZF;
import static dev.foldsmith.asm.table.X86Operands.imm;
import static dev.foldsmith.asm.table.X86Operands.mem;
import static dev.foldsmith.asm.table.X86Operands.reg;
import static dev.foldsmith.asm.table.X86Operands.regOrMem;
import static dev.foldsmith.asm.table.X86Operands.suffix;
import static dev.foldsmith.asm.table.X86Operands.view;

import dev.foldsmith.asm.isa.Datapath;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.Opcode;
import dev.foldsmith.asm.isa.OpcodeTable;
import dev.foldsmith.asm.isa.OperandForm;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The integer rows of x86-64's table. The destination is the last operand. */
final class X86Integers {
    private final OpcodeTable table;
    private final int width;

    private X86Integers(OpcodeTable table, int width) {
        this.table = table;
        this.width = width;
    }

    static void addTo(OpcodeTable table) {
        for (int width : List.of(32, 64, 8, 16)) {
            X86Integers rows = new X86Integers(table, width);
            table.group(Opcode.Group.BASE);
            rows.moves();
            rows.arithmetic();
            rows.shifts();
            rows.conditionals();
            if (width >= Integer.SIZE) {
                rows.products();
                rows.bits();
                table.group(Opcode.Group.EXTENSION);
                rows.extensions();
            }
        }
        table.group(Opcode.Group.RARE);
        table.add("nop", _ -> {});
        table.add("cltq", x -> x.write(RAX, QUAD, x.read(RAX, view(32)).resizeSigned(64)));
        table.add("cwtl", x -> x.write(RAX, view(32), x.read(RAX, view(16)).resizeSigned(32)));
        table.add(
                "cltd", x -> x.write(RDX, view(32), x.read(RAX, view(32)).sign().resizeSigned(32)));
        table.add("cqto", x -> x.write(RDX, QUAD, x.read(RAX, QUAD).sign().resizeSigned(64)));
        Map.of("cdqe", "cltq", "cwde", "cwtl", "cdq", "cltd", "cqo", "cqto", "leaveq", "leave")
                .forEach(table::alias);
        X86Integers quads = new X86Integers(table, 64);
        quads.add(
                "push",
                x -> {
                    x.write(RSP, QUAD, x.read(RSP, QUAD).add(-8));
                    x.store(x.read(RSP, QUAD), x.get(0));
                },
                either(reg(64), imm(64)));
        quads.add("pop", x -> x.set(0, pop(x, RSP)), reg(64));
        table.add("leave", x -> x.write(RBP, QUAD, pop(x, RBP)));
    }

    private static Term pop(Datapath x, Register top) {
        Term address = x.read(top, QUAD);
        x.write(RSP, QUAD, address.add(8));
        return x.load(address, 64);
    }

    /** Adds rows under the stem and this width's suffix, which may be left out. */
    @SafeVarargs
    private void add(String stem, Consumer<Datapath> meaning, List<OperandForm>... operands) {
        table.add(stem + suffix(width), meaning, operands);
        table.alias(stem, stem + suffix(width));
    }

    private void binary(String stem, Consumer<Datapath> meaning) {
        add(stem, meaning, either(reg(width), imm(width)), regOrMem(width));
        add(stem, meaning, mem(width), reg(width));
    }

    private void moves() {
        Consumer<Datapath> move = x -> x.set(1, x.get(0));
        if (width == Long.SIZE) {
            List<OperandForm> any = List.of(OperandForm.immediate("${}", Encoding.OfNumber.ofWidth(64), 64));
            add("mov", move, either(reg(width), any, mem(width)), reg(width));
            add("mov", move, either(reg(width), imm(width)), mem(width));
            add("movabs", move, any, reg(width));
        } else {
            binary("mov", move);
        }
        for (int from = Byte.SIZE; from < width; from *= 2) {
            add("movs" + suffix(from), x -> x.set(1, x.get(0).resizeSigned(width)), regOrMem(from), reg(width));
            if (from < Integer.SIZE) {
                add("movz" + suffix(from), move, regOrMem(from), reg(width));
            }
        }
        if (width >= Integer.SIZE) {
            add("lea", x -> x.set(1, x.address(0)), mem(width), reg(width));
            add("bswap", x -> x.set(0, Circuits.reversed(x.get(0), Byte.SIZE)), reg(width));
        }
        table.group(Opcode.Group.RARE);
        add(
                "xchg",
                x -> {
                    x.set(0, x.get(1));
                    x.set(1, x.get(0));
                },
                reg(width),
                reg(width));
        table.group(Opcode.Group.BASE);
    }

    private void arithmetic() {
        binary("add", x -> x.set(1, sum(x, x.get(1), x.get(0), x.truth(false))));
        binary("adc", x -> x.set(1, sum(x, x.get(1), x.get(0), x.flag(CF))));
        binary("sub", x -> x.set(1, difference(x, x.get(1), x.get(0), x.truth(false))));
        binary("sbb", x -> x.set(1, difference(x, x.get(1), x.get(0), x.flag(CF))));
        binary("cmp", x -> difference(x, x.get(1), x.get(0), x.truth(false)));
        binary("and", x -> x.set(1, logical(x, x.get(1).and(x.get(0)))));
        binary("or", x -> x.set(1, logical(x, x.get(1).or(x.get(0)))));
        binary("xor", x -> x.set(1, logical(x, x.get(1).xor(x.get(0)))));
        binary("test", x -> logical(x, x.get(1).and(x.get(0))));
        add("not", x -> x.set(0, x.get(0).not()), regOrMem(width));
        add("neg", x -> x.set(0, difference(x, x.constant(width, 0), x.get(0), x.truth(false))), regOrMem(width));
        add("inc", x -> step(x, x.get(0), Circuits.Sum::add), regOrMem(width));
        add("dec", x -> step(x, x.get(0), Circuits.Sum::subtract), regOrMem(width));
    }

    /** It leaves the carry alone. */
    private static void step(Datapath x, Term value, Circuits.Adder adder) {
        x.set(0, butForCarry(x, value, value.like(1), adder.apply(value, value.like(1), x.truth(false))));
    }

    private static Term sum(Datapath x, Term a, Term b, Term carry) {
        return flagged(x, a, b, Circuits.Sum.add(a, b, carry));
    }

    private static Term difference(Datapath x, Term a, Term b, Term borrow) {
        return flagged(x, a, b, Circuits.Sum.subtract(a, b, borrow));
    }

    private static Term flagged(Datapath x, Term a, Term b, Circuits.Sum sum) {
        x.flag(CF, sum.carry());
        return butForCarry(x, a, b, sum);
    }

    private static Term butForCarry(Datapath x, Term a, Term b, Circuits.Sum sum) {
        x.flag(OF, sum.overflow());
        x.flag(AF, a.bit(4).xor(b.bit(4)).xor(sum.value().bit(4)));
        return classified(x, sum.value());
    }

    private static Term logical(Datapath x, Term result) {
        x.clear(CF, OF);
        x.undefine(AF);
        return classified(x, result);
    }

    private static Term classified(Datapath x, Term result) {
        x.flag(ZF, result.isZero());
        x.flag(SF, result.sign());
        x.flag(PF, result.resize(Byte.SIZE).count(Term.Kind.CTPOP).bit(0).not());
        return result;
    }

    /** The meaning of a shift of a value by a count, which is masked already. */
    @FunctionalInterface
    private interface Shift {
        Term apply(Datapath x, Term value, Term count);
    }

    private Term count(Term amount) {
        return Circuits.modulo(amount, Math.max(width, Integer.SIZE), width);
    }

    private void shift(String stem, Shift shift) {
        add(stem, x -> x.set(1, shift.apply(x, x.get(1), count(x.get(0)))), either(COUNT_BYTE, CL), regOrMem(width));
        table.group(Opcode.Group.RARE);
        add(stem, x -> x.set(0, shift.apply(x, x.get(0), x.constant(width, 1))), regOrMem(width));
        table.group(Opcode.Group.BASE);
    }

    private void shifts() {
        shift("shl", (x, value, count) -> {
            Term out = value.shl(count.add(-1)).sign();
            return shifted(
                    x, count, value.shl(count), out, value.shl(count).sign().xor(out), emptied(x, count));
        });
        shift(
                "shr",
                (x, value, count) -> shifted(
                        x,
                        count,
                        value.lshr(count),
                        value.lshr(count.add(-1)).bit(0),
                        value.sign(),
                        emptied(x, count)));
        shift(
                "sar",
                (x, value, count) -> shifted(
                        x, count, value.ashr(count), value.ashr(count.add(-1)).bit(0), x.truth(false), x.truth(false)));
        shift("rol", (x, value, count) -> {
            Term result = Circuits.rotateRight(value, count.neg());
            return rotated(x, count, result, result.bit(0), result.bit(0));
        });
        shift("ror", (x, value, count) -> {
            Term result = Circuits.rotateRight(value, count);
            return rotated(x, count, result, result.sign(), result.bit(width - 2));
        });
        table.alias("sal" + suffix(width), "shl" + suffix(width));
        table.alias("sal", "shl" + suffix(width));
    }

    /** Whether a logical shift moves every bit out, which leaves the carry undefined. */
    private Term emptied(Datapath x, Term count) {
        return width >= Integer.SIZE ? x.truth(false) : count.like(width).ule(count);
    }

    /** A count of zero leaves the flags alone. */
    private static Term shifted(Datapath x, Term count, Term result, Term out, Term overflow, Term carryOpen) {
        x.flagsIf(count.isNonZero(), () -> {
            classified(x, result);
            x.undefine(AF);
            x.flag(CF, out, carryOpen);
            x.flag(OF, overflow, count.ne(count.like(1)));
        });
        return result;
    }

    private static Term rotated(Datapath x, Term count, Term result, Term out, Term besideSign) {
        x.flagsIf(count.isNonZero(), () -> {
            x.flag(CF, out);
            x.flag(OF, result.sign().xor(besideSign), count.ne(count.like(1)));
        });
        return result;
    }

    private void conditionals() {
        for (X86Operands.Condition condition : X86Operands.CONDITIONS) {
            String usual = condition.names().getFirst();
            if (width == Byte.SIZE) {
                table.add("set" + usual, x -> x.set(0, condition.holds().apply(x)), regOrMem(width));
                condition.names().stream().skip(1).forEach(name -> table.alias("set" + name, "set" + usual));
            } else {
                String mnemonic = "cmov" + usual + suffix(width);
                table.add(
                        mnemonic,
                        x -> x.set(1, condition.holds().apply(x).ite(x.get(0), x.get(1))),
                        regOrMem(width),
                        reg(width));
                condition.names().forEach(name -> table.alias("cmov" + name, mnemonic));
                condition.names().stream()
                        .skip(1)
                        .forEach(name -> table.alias("cmov" + name + suffix(width), mnemonic));
            }
        }
    }

    private void products() {
        add("imul", x -> x.set(1, product(x, x.get(1), x.get(0), true)), regOrMem(width), reg(width));
        add("imul", x -> x.set(2, product(x, x.get(1), x.get(0), true)), imm(width), regOrMem(width), reg(width));
        table.group(Opcode.Group.RARE);
        add("imul", x -> x.set(1, product(x, x.get(1), x.get(0), true)), imm(width), reg(width));
        for (boolean signed : List.of(false, true)) {
            add(
                    signed ? "imul" : "mul",
                    x -> {
                        Term a = x.read(RAX, view(width));
                        Term b = x.get(0);
                        x.write(RAX, view(width), product(x, a, b, signed));
                        x.write(RDX, view(width), Circuits.highProduct(a, b, signed));
                    },
                    regOrMem(width));
            add(signed ? "idiv" : "div", x -> divide(x, x.get(0), signed), regOrMem(width));
        }
        table.group(Opcode.Group.BASE);
    }

    private static Term product(Datapath x, Term a, Term b, boolean signed) {
        Term overflow = a.test(signed ? Term.Kind.SMULO : Term.Kind.UMULO, b);
        x.flag(CF, overflow);
        x.flag(OF, overflow);
        x.undefine(PF, AF, ZF, SF);
        return a.mul(b);
    }

    /** A dividend that only extends its low half is divided at that width, which spares the solver. */
    private void divide(Datapath x, Term divisor, boolean signed) {
        Term low = x.read(RAX, view(width));
        Term high = x.read(RDX, view(width));
        boolean narrow = high == low.resize(2 * width, signed).extract(width, width);
        Term dividend = narrow ? low : high.concat(low);
        Term by = divisor.resize(dividend.width(), signed);
        Term quotient = dividend.apply(signed ? Term.Kind.SDIV : Term.Kind.UDIV, by);
        Term overflow = narrow
                ? low.eq(low.signedMin()).and(by.eq(by.like(-1)))
                : quotient.ne(quotient.resize(width).resizeSigned(2 * width));
        x.faultIf(signed ? divisor.isZero().or(overflow) : divisor.ule(high));
        x.write(RAX, view(width), quotient.resize(width));
        x.write(
                RDX,
                view(width),
                dividend.apply(signed ? Term.Kind.SREM : Term.Kind.UREM, by).resize(width));
        x.undefine(CF, PF, AF, ZF, SF, OF);
    }

    private void bits() {
        List<OperandForm> index = either(COUNT_BYTE, reg(width));
        add("bt", this::testedBit, index, reg(width));
        add("bts", x -> x.set(1, x.get(1).or(testedBit(x))), index, reg(width));
        add("btr", x -> x.set(1, x.get(1).and(testedBit(x).not())), index, reg(width));
        add("btc", x -> x.set(1, x.get(1).xor(testedBit(x))), index, reg(width));
        table.group(Opcode.Group.RARE);
        for (boolean forward : List.of(true, false)) {
            add(forward ? "bsf" : "bsr", x -> scan(x, forward), regOrMem(width), reg(width));
        }
    }

    private Term testedBit(Datapath x) {
        Term index = count(x.get(0));
        x.flag(CF, x.get(1).lshr(index).bit(0));
        x.undefine(PF, AF, SF, OF);
        return index.like(1).shl(index);
    }

    /** For zero, the whole destination is undefined. Processors keep it, and programs rely on that, so it counts as read. */
    private void scan(Datapath x, boolean forward) {
        Term value = x.get(0);
        Term found =
                forward ? value.count(Term.Kind.CTTZ) : value.like(width - 1L).sub(value.count(Term.Kind.CTLZ));
        x.flag(ZF, value.isZero());
        x.undefine(CF, PF, AF, SF, OF);
        x.write(
                x.register(1),
                QUAD,
                value.isZero().ite(x.anyValue(64).xor(x.read(x.register(1), QUAD)), found.resize(64)));
    }

    private void extensions() {
        add(
                "popcnt",
                x -> {
                    Term value = x.get(0);
                    x.clear(CF, PF, AF, SF, OF);
                    x.flag(ZF, value.isZero());
                    x.set(1, value.count(Term.Kind.CTPOP));
                },
                regOrMem(width),
                reg(width));
        for (Term.Kind end : List.of(Term.Kind.CTLZ, Term.Kind.CTTZ)) {
            add(
                    end == Term.Kind.CTLZ ? "lzcnt" : "tzcnt",
                    x -> {
                        Term value = x.get(0);
                        x.flag(CF, value.isZero());
                        x.flag(ZF, value.count(end).isZero());
                        x.undefine(PF, AF, SF, OF);
                        x.set(1, value.count(end));
                    },
                    regOrMem(width),
                    reg(width));
        }
        add(
                "andn",
                x -> manipulated(x, x.get(0).and(x.get(1).not()), x.truth(false)),
                regOrMem(width),
                reg(width),
                reg(width));
        lowestBit("blsi", value -> value.and(value.neg()), Term::isNonZero);
        lowestBit("blsr", value -> value.and(value.add(-1)), Term::isZero);
        lowestBit("blsmsk", value -> value.xor(value.add(-1)), Term::isZero);
        add(
                "bzhi",
                x -> {
                    Term kept = x.get(0).resize(Byte.SIZE).resize(width);
                    manipulated(
                            x,
                            x.get(1).and(Circuits.mask(kept)),
                            kept.like(width).ule(kept));
                },
                reg(width),
                regOrMem(width),
                reg(width));
        add(
                "bextr",
                x -> {
                    Term from = x.get(0).resize(Byte.SIZE).resize(width);
                    manipulated(
                            x,
                            x.get(1)
                                    .lshr(from)
                                    .and(Circuits.mask(x.get(0).extract(8, 8).resize(width))),
                            x.truth(false));
                    x.undefine(SF);
                },
                reg(width),
                regOrMem(width),
                reg(width));
        add("shlx", x -> x.set(2, x.get(1).shl(count(x.get(0)))), reg(width), regOrMem(width), reg(width));
        add("shrx", x -> x.set(2, x.get(1).lshr(count(x.get(0)))), reg(width), regOrMem(width), reg(width));
        add("sarx", x -> x.set(2, x.get(1).ashr(count(x.get(0)))), reg(width), regOrMem(width), reg(width));
        add("rorx", x -> x.set(2, Circuits.rotateRight(x.get(1), x.get(0))), COUNT_BYTE, regOrMem(width), reg(width));
    }

    private void lowestBit(String stem, UnaryOperator<Term> result, UnaryOperator<Term> carry) {
        add(
                stem,
                x -> {
                    Term value = x.get(0);
                    manipulated(x, result.apply(value), carry.apply(value));
                },
                regOrMem(width),
                reg(width));
    }

    private static void manipulated(Datapath x, Term result, Term carry) {
        x.set(x.last(), logical(x, result));
        x.flag(CF, carry);
        x.undefine(PF);
    }
}
