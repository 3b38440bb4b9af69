package dev.foldsmith.asm.table;

import static dev.foldsmith.asm.isa.OperandForm.either;
import static dev.foldsmith.asm.table.A64Operands.CONDITIONS;
import static dev.foldsmith.asm.table.A64Operands.reg;
import static dev.foldsmith.asm.table.A64Operands.vec;

import dev.foldsmith.asm.isa.Datapath;
import dev.foldsmith.asm.isa.Encoding;
import dev.foldsmith.asm.isa.Opcode;
import dev.foldsmith.asm.isa.OpcodeTable;
import dev.foldsmith.asm.isa.OperandForm;
import dev.foldsmith.asm.isa.RegisterView;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.semantics.FloatUnit;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of AArch64's table for scalar floats. Each write clears the rest of its register. */
final class A64Floats {
    /** What eight bits encode: a sign, 16 to 31 sixteenths, and a power of two from -3 to 4. */
    private static final List<Double> IMMEDIATES = IntStream.range(0, 256)
            .mapToObj(code -> Math.scalb((code < 128 ? 1 : -1) * (16 + code % 16) / 16.0, code / 16 % 8 - 3))
            .toList();

    private A64Floats() {}

    static void addTo(OpcodeTable table) {
        table.group(Opcode.Group.FLOAT);
        for (RegisterView view : List.of(A64Operands.S, A64Operands.D)) {
            moves(table, vec(view), view.width());
            arithmetic(table, vec(view));
            conversions(table, vec(view), view.width());
        }
        A64Integers.transfers(table, "", vec(A64Operands.Q), A64Operands.Q.width());
        table.add("mov", x -> x.set(0, x.get(1)), vec(A64Operands.BYTES), vec(A64Operands.BYTES));
        table.add(
                "movi",
                x -> x.set(0, x.get(1)),
                either(vec(A64Operands.D), vec(A64Operands.DOUBLES)),
                A64Operands.number(0, 0, 64));
    }

    private static List<OperandForm> real(List<Double> values, int width) {
        return List.of(OperandForm.value(
                "#{}",
                width,
                (_, f) -> width == Long.SIZE ? f.get(0) : FloatUnit.EXACT.convert(f.get(0), width),
                new Encoding.OfReal(values)));
    }

    private static void moves(OpcodeTable table, List<OperandForm> fp, int width) {
        A64Integers.transfers(table, "", fp, width);
        table.add("fmov", x -> x.set(0, x.get(1)), fp, either(fp, reg(width), real(IMMEDIATES, width)));
        table.add("fmov", x -> x.set(0, x.get(1)), reg(width), fp);
        table.add("fneg", x -> x.set(0, FloatUnit.negated(x.get(1))), fp, fp);
        table.add("fabs", x -> x.set(0, x.get(1).resize(width - 1)), fp, fp);
        table.add("fcsel", x -> x.set(0, x.get(3).ite(x.get(1), x.get(2))), fp, fp, fp, CONDITIONS);
        for (String name : List.of("fcmp", "fcmpe")) {
            table.add(
                    name,
                    x -> A64Integers.setFlags(
                            x,
                            Stream.of(Relation.FOLT, Relation.FOEQ, Relation.FUGE, Relation.FUNO)
                                    .map(relation -> FloatUnit.compare(relation, x.get(0), x.get(1)))
                                    .reduce(Term::concat)
                                    .orElseThrow()),
                    fp,
                    either(fp, real(List.of(0.0), width)));
        }
    }

    private static void arithmetic(OpcodeTable table, List<OperandForm> fp) {
        Circuits.FLOAT_OPERATIONS.forEach(operation -> table.add(
                "f" + operation.getKey(),
                x -> x.set(
                        0,
                        withPayload(
                                operation.getValue().apply(x.floats(), x.get(1), x.get(2)),
                                List.of(x.get(1), x.get(2)))),
                fp,
                fp,
                fp));
        table.add("fsqrt", x -> x.set(0, withPayload(x.floats().squareRoot(x.get(1)), List.of(x.get(1)))), fp, fp);
        table.add("fmadd", x -> x.set(0, fused(x, x.get(1), x.get(2), x.get(3))), fp, fp, fp, fp);
        table.add("fmsub", x -> x.set(0, fused(x, FloatUnit.negated(x.get(1)), x.get(2), x.get(3))), fp, fp, fp, fp);
    }

    /** An invalid product gives the default NaN, even where the addend is a quiet one. */
    private static Term fused(Datapath x, Term a, Term b, Term addend) {
        Term invalid = FloatUnit.isNaN(x.floats().multiply(a, b)).and(FloatUnit.compare(Relation.FORD, a, b));
        return invalid.and(FloatUnit.isSignalling(addend).not())
                .ite(
                        FloatUnit.preferredNaN(a),
                        withPayload(x.floats().fusedMultiplyAdd(a, b, addend), List.of(addend, a, b)));
    }

    /** The first signalling NaN among the operands, quieted, or else the first quiet one, or else the default one. */
    private static Term withPayload(Term number, List<Term> operands) {
        Term result = FloatUnit.isNaN(number).ite(FloatUnit.preferredNaN(number), number);
        for (Term operand : operands.reversed()) {
            result = FloatUnit.isNaN(operand).ite(operand, result);
        }
        for (Term operand : operands.reversed()) {
            result = FloatUnit.isSignalling(operand).ite(FloatUnit.quieted(operand), result);
        }
        return result;
    }

    private static void conversions(OpcodeTable table, List<OperandForm> fp, int width) {
        table.add(
                "fcvt",
                x -> x.set(0, x.floats().convert(x.get(1), width)),
                fp,
                vec(width == Long.SIZE ? A64Operands.S : A64Operands.D));
        List<OperandForm> integer = either(reg(32), reg(64), fp);
        for (boolean signed : List.of(false, true)) {
            table.add(
                    signed ? "scvtf" : "ucvtf",
                    x -> x.set(0, x.floats().fromInteger(x.get(1), signed, width)),
                    fp,
                    integer);
            table.add(
                    signed ? "fcvtzs" : "fcvtzu",
                    x -> {
                        Term least = signed ? x.get(0).signedMin() : x.get(0).like(0);
                        Term saturated = FloatUnit.isNaN(x.get(1))
                                .ite(least.like(0), x.get(1).sign().ite(least, least.not()));
                        x.set(0, FloatUnit.toInteger(x.get(1), signed, saturated));
                    },
                    integer,
                    fp);
        }
    }
}
