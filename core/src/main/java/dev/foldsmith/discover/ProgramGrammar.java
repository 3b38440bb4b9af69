package dev.foldsmith.discover;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Expr;
import dev.foldsmith.learn.Grammar;
import dev.foldsmith.learn.Operator;
import dev.foldsmith.rule.Widths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The grammar of targets: operators at the source's types, over its inputs, the values of the best program so far, and
 * the constants that those suggest.
 */
final class ProgramGrammar extends Grammar {
    private static final List<Op> ARITHMETIC =
            List.of(Op.ADD, Op.SUB, Op.AND, Op.OR, Op.XOR, Op.SHL, Op.LSHR, Op.ASHR, Op.MUL);
    private static final List<Op> CLAMPS = List.of(Op.UMIN, Op.UMAX, Op.SMIN, Op.SMAX, Op.USUB_SAT, Op.UADD_SAT);
    private static final List<Op> DIVISIONS = List.of(Op.UDIV, Op.UREM, Op.SDIV, Op.SREM);
    private static final List<Op> UNARY = List.of(Op.ABS, Op.CTPOP, Op.CTLZ, Op.CTTZ);
    private static final List<Relation> RELATIONS =
            List.of(Relation.EQ, Relation.NE, Relation.ULT, Relation.SLT, Relation.ULE, Relation.SLE);
    private static final List<Op> FLOAT_ARITHMETIC = List.of(Op.FADD, Op.FSUB, Op.FMUL, Op.COPYSIGN);
    private static final List<Relation> FLOAT_RELATIONS = List.of(
            Relation.FOEQ,
            Relation.FONE,
            Relation.FOLT,
            Relation.FOLE,
            Relation.FORD,
            Relation.FUEQ,
            Relation.FUNE,
            Relation.FULT,
            Relation.FULE,
            Relation.FUNO);

    /** The first level grows with the constants times the values, so both are bounded. */
    private static final int MAX_CONSTANTS = 48;

    /** A program with fewer instructions mostly has the source's constants, or one that a template solves. */
    private static final int BRIEF_CONSTANTS = 20;

    private static final int MAX_PARTS = 12;

    final List<Variable> inputs;
    /** The program's values, from its result inwards. */
    final List<Value> parts;

    private final Map<Type, List<Operator>> operators = new LinkedHashMap<>();
    private final Map<Type, List<Literal>> constants = new HashMap<>();

    /** The divisions, and operators outside the usual set, are offered only where the source has one. */
    ProgramGrammar(Specification specification, Value program) {
        super(1);
        inputs = specification.source().variables();
        parts = Graph.values(List.of(program)).reversed().stream()
                .filter(value ->
                        value.type().members().isEmpty() && (value instanceof Instruction || value.equals(program)))
                .limit(MAX_PARTS)
                .toList();

        List<Instruction> own = Graph.instructions(List.of(program));
        Set<Type> types = new LinkedHashSet<>(specification.pair(program).scalarTypes());
        types.add(Type.BOOL);
        if (types.contains(Type.PTR)) {
            types.add(Type.I64);
        }
        boolean brief = specification.estimate().countsInstructions();
        List<Literal> literals = Graph.all(
                Literal.class, List.of(program, specification.source().result().orElseThrow()));
        for (Type type : types) {
            operators.put(type, operatorsOn(type, types, own, brief));
            constants.put(
                    type,
                    (type.isInteger()
                                    ? integers(type, literals)
                                    : type.isFloat() ? floats(type, literals) : Stream.of(Literal.of(type, 0)))
                            .distinct()
                            .limit(brief ? BRIEF_CONSTANTS : MAX_CONSTANTS)
                            .toList());
            operators(type).forEach(this::add);
            constants(type).forEach(constant -> leaves.add(Expr.leaf(constant)));
        }
        Stream.concat(inputs.stream(), parts.reversed().stream()).forEach(value -> leaves.add(Expr.leaf(value)));
    }

    /** The operators of one or two operands of a type. Select is not among them. */
    List<Operator> operators(Type type) {
        return operators.getOrDefault(type, List.of());
    }

    /** The likeliest first. */
    List<Literal> constants(Type type) {
        return constants.getOrDefault(type, List.of());
    }

    List<Value> pointers() {
        return Stream.concat(inputs.stream(), parts.stream())
                .filter(value -> value.type().equals(Type.PTR))
                .toList();
    }

    /**
     * Where instructions are counted, bit counts are left out, and so are three-way comparisons for a source without two
     * comparisons. They would win by fitting small ranges by chance.
     */
    private static List<Operator> operatorsOn(Type type, Set<Type> types, List<Instruction> own, boolean brief) {
        Set<Operator> found = new LinkedHashSet<>();
        if (type.equals(Type.PTR)) {
            return Stream.concat(
                            RELATIONS.stream().map(relation -> Operator.compare(relation, type)),
                            Stream.of(Operator.unary(Op.PTRTOINT, type, Type.I64)))
                    .toList();
        } else if (type.isFloat()) {
            FLOAT_ARITHMETIC.forEach(op -> found.add(Operator.binary(op, type)));
            Stream.of(Op.FNEG, Op.FABS).forEach(op -> found.add(Operator.unary(op, type, type)));
            FLOAT_RELATIONS.forEach(relation -> found.add(Operator.compare(relation, type)));
        } else if (type.equals(Type.BOOL)) {
            Stream.of(Op.AND, Op.OR, Op.XOR).forEach(op -> found.add(Operator.binary(op, type)));
        } else {
            Stream.concat(ARITHMETIC.stream(), CLAMPS.stream()).forEach(op -> found.add(Operator.binary(op, type)));
            if (own.stream().anyMatch(each -> each.op().isDivision())) {
                DIVISIONS.forEach(op -> found.add(Operator.binary(op, type)));
            }
            (brief ? List.of(Op.ABS) : UNARY).forEach(op -> found.add(Operator.unary(op, type, type)));
            RELATIONS.forEach(relation -> found.add(Operator.compare(relation, type)));
            if (!brief || own.stream().filter(each -> each.op() == Op.ICMP).count() > 1) {
                Stream.of(Op.SCMP, Op.UCMP).forEach(op -> found.add(Operator.binary(op, type)));
            }
        }
        types.stream()
                .filter(Type::isNumber)
                .forEach(other -> Operator.casts(type, other, Widths.NONE).forEach(found::add));
        own.stream()
                .filter(each -> (each.op().form() == Op.Form.INTRINSIC || each.op() == Op.FDIV)
                        && each.type().isNumber()
                        && each.operands().size() <= 2)
                .filter(each -> each.operands().stream()
                        .allMatch(operand -> operand.type().equals(type)))
                .forEach(each -> found.add(Operator.of(each)));
        return List.copyOf(found);
    }

    private static Stream<Literal> floats(Type type, List<Literal> literals) {
        double[] own = literals.stream()
                .filter(each -> each.type().isNumber())
                .mapToDouble(each ->
                        each.type().isFloat() ? each.real() : each.value().doubleValue())
                .toArray();
        DoubleStream.Builder all = DoubleStream.builder().add(0).add(1);
        Arrays.stream(own).forEach(all);
        for (double a : own) {
            all.add(-a).add(1 / a);
            for (double b : own) {
                all.add(a + b).add(a - b).add(a * b).add(a / b);
            }
        }
        return all.build().filter(number -> !Double.isNaN(number)).mapToObj(number -> Literal.real(type, number));
    }

    private static Stream<Literal> integers(Type type, List<Literal> literals) {
        long[] own = literals.stream()
                .filter(each -> !each.type().equals(Type.BOOL))
                .mapToLong(each -> each.type().isFloat()
                        ? (long) each.real()
                        : each.value().longValue())
                .distinct()
                .limit(MAX_CONSTANTS)
                .toArray();
        long sign = 1L << (type.bits() - 1);
        LongStream.Builder all = LongStream.builder().add(0).add(1).add(-1);
        Arrays.stream(own).forEach(all);
        all.add(type.bits() - 1L).add(sign).add(sign - 1).add(2);
        for (long a : own) {
            all.add(-a).add(~a).add(a - 1).add(a + 1);
        }
        for (long a : own) {
            all.add(Long.numberOfTrailingZeros(a));
            if (a > 0 && a < type.bits()) {
                all.add(1L << a).add((1L << a) - 1).add(-1L << a).add(type.bits() - a);
            }
            for (long b : own) {
                all.add(a + b).add(a - b);
            }
        }
        for (long a : own) {
            for (long b : own) {
                all.add(a * b).add(a ^ b).add(a & b).add(a | b).add(b == 0 ? 0 : a / b);
            }
        }
        return all.build().mapToObj(number -> Literal.of(type, number));
    }
}
