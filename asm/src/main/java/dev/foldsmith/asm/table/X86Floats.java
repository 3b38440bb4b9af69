package dev.foldsmith.asm.table;

import static dev.foldsmith.asm.isa.OperandForm.either;
import static dev.foldsmith.asm.table.X86Operands.AF;
import static dev.foldsmith.asm.table.X86Operands.CF;
import static dev.foldsmith.asm.table.X86Operands.OF;
import static dev.foldsmith.asm.table.X86Operands.PF;
import static dev.foldsmith.asm.table.X86Operands.SF;
import static dev.foldsmith.asm.table.X86Operands.XMM;
import static dev.foldsmith.asm.table.X86Operands.ZF;
import static dev.foldsmith.asm.table.X86Operands.mem;
import static dev.foldsmith.asm.table.X86Operands.reg;
import static dev.foldsmith.asm.table.X86Operands.regOrMem;
import static dev.foldsmith.asm.table.X86Operands.suffix;

import dev.foldsmith.asm.isa.Datapath;
import dev.foldsmith.asm.isa.Opcode;
import dev.foldsmith.asm.isa.OpcodeTable;
import dev.foldsmith.asm.isa.OperandForm;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.semantics.FloatUnit;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The rows of x86-64's table for scalar floats, in SSE's encodings. Arithmetic keeps the destination's other lanes. */
final class X86Floats {
    private static final int WHOLE = 128;

    private X86Floats() {}

    static void addTo(OpcodeTable table) {
        table.group(Opcode.Group.FLOAT);
        scalars(table, 32, "ss");
        scalars(table, 64, "sd");
        for (String name : List.of("movaps", "movapd", "movdqa", "movups", "movupd", "movdqu")) {
            Consumer<Datapath> move = x -> x.set(1, x.get(0));
            Consumer<Datapath> meaning = name.contains("u") ? move : aligned(move);
            table.add(name, meaning, either(XMM, mem(WHOLE)), XMM);
            table.add(name, meaning, XMM, mem(WHOLE));
        }
        bitwise(table, "and", Term::and);
        bitwise(table, "andn", (source, destination) -> source.and(destination.not()));
        bitwise(table, "or", Term::or);
        bitwise(table, "xor", Term::xor);
    }

    private static Consumer<Datapath> aligned(Consumer<Datapath> meaning) {
        return meaning.andThen(x -> IntStream.of(0, 1)
                .filter(x::isInMemory)
                .forEach(operand -> x.faultIf(x.address(operand).resize(4).isNonZero())));
    }

    private static void bitwise(OpcodeTable table, String stem, BinaryOperator<Term> operation) {
        for (String name : List.of(stem + "ps", stem + "pd", "p" + stem)) {
            table.add(
                    name,
                    aligned(x -> {
                        Term a = x.get(0);
                        Term b = x.get(1);
                        x.set(
                                1,
                                operation
                                        .apply(a.extract(64, 64), b.extract(64, 64))
                                        .concat(operation.apply(a.resize(64), b.resize(64))));
                    }),
                    either(XMM, mem(WHOLE)),
                    XMM);
        }
    }

    private static void scalars(OpcodeTable table, int width, String type) {
        List<OperandForm> source = either(XMM, mem(width));
        Consumer<Datapath> clearing = x -> x.set(1, x.get(0).resize(width));
        table.add("mov" + type, x -> setLow(x, x.get(0).resize(width)), XMM, XMM);
        table.add("mov" + type, clearing, mem(width), XMM);
        table.add("mov" + type, clearing, XMM, mem(width));
        String transfer = width == Long.SIZE ? "movq" : "movd";
        table.add(transfer, clearing, width == Long.SIZE ? either(XMM, regOrMem(width)) : regOrMem(width), XMM);
        table.add(transfer, clearing, XMM, regOrMem(width));
        Circuits.FLOAT_OPERATIONS.forEach(operation -> table.add(
                operation.getKey() + type,
                x -> {
                    Term a = x.get(1).resize(width);
                    Term b = x.get(0).resize(width);
                    setLow(x, withPayload(operation.getValue().apply(x.floats(), a, b), a, b));
                },
                source,
                XMM));
        table.add(
                "sqrt" + type,
                x -> {
                    Term a = x.get(0).resize(width);
                    setLow(x, withPayload(x.floats().squareRoot(a), a, a));
                },
                source,
                XMM);
        for (Relation order : List.of(Relation.FOLT, Relation.FOGT)) {
            table.add(
                    (order == Relation.FOLT ? "min" : "max") + type,
                    x -> {
                        Term a = x.get(1).resize(width);
                        Term b = x.get(0).resize(width);
                        setLow(x, FloatUnit.compare(order, a, b).ite(a, b));
                    },
                    source,
                    XMM);
        }
        for (String name : List.of("ucomi", "comi")) {
            table.add(
                    name + type,
                    x -> compare(x, x.get(1).resize(width), x.get(0).resize(width)),
                    source,
                    XMM);
        }
        table.add(
                width == Long.SIZE ? "cvtsd2ss" : "cvtss2sd",
                x -> setLow(x, x.floats().convert(x.get(0).resize(width), 32 + 64 - width)),
                source,
                XMM);
        for (int bits : List.of(32, 64)) {
            table.add(
                    "cvtsi2" + type + suffix(bits),
                    x -> setLow(x, x.floats().fromInteger(x.get(0), true, width)),
                    regOrMem(bits),
                    XMM);
            table.alias("cvtsi2" + type, "cvtsi2" + type + suffix(bits));
            String truncation = "cvtt" + type + "2si";
            table.add(
                    truncation + suffix(bits),
                    x -> x.set(
                            1,
                            FloatUnit.toInteger(
                                    x.get(0).resize(width), true, x.get(1).signedMin())),
                    source,
                    reg(bits));
            table.alias(truncation, truncation + suffix(bits));
        }
    }

    private static void setLow(Datapath x, Term value) {
        x.set(1, x.get(1).extract(value.width(), WHOLE - value.width()).concat(value));
    }

    /** The first NaN among the operands, quieted. An invalid operation gives the negative default one. */
    private static Term withPayload(Term result, Term a, Term b) {
        Term invalid = FloatUnit.negated(FloatUnit.preferredNaN(a));
        return FloatUnit.isNaN(a)
                .ite(
                        FloatUnit.quieted(a),
                        FloatUnit.isNaN(b)
                                .ite(
                                        FloatUnit.quieted(b),
                                        FloatUnit.isNaN(result).ite(invalid, result)));
    }

    private static void compare(Datapath x, Term a, Term b) {
        x.flag(ZF, FloatUnit.compare(Relation.FUEQ, a, b));
        x.flag(PF, FloatUnit.compare(Relation.FUNO, a, b));
        x.flag(CF, FloatUnit.compare(Relation.FULT, a, b));
        x.clear(AF, SF, OF);
    }
}
