package dev.foldsmith.discover;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Operator;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What programs are built from: operators at the source's types, and the constants that the source suggests. */
final class Components {
    private static final List<Op> BINARY = List.of(
            Op.ADD,
            Op.SUB,
            Op.AND,
            Op.OR,
            Op.XOR,
            Op.SHL,
            Op.LSHR,
            Op.ASHR,
            Op.MUL,
            Op.UMIN,
            Op.UMAX,
            Op.SMIN,
            Op.SMAX,
            Op.USUB_SAT,
            Op.UADD_SAT);
    private static final List<Op> DIVISIONS = List.of(Op.UDIV, Op.UREM, Op.SDIV, Op.SREM);
    private static final List<Op> UNARY = List.of(Op.ABS, Op.CTPOP, Op.CTLZ, Op.CTTZ);
    private static final List<Relation> RELATIONS =
            List.of(Relation.EQ, Relation.NE, Relation.ULT, Relation.SLT, Relation.ULE, Relation.SLE);
    private static final int MAX_CONSTANTS = 48;

    final List<Variable> inputs;
    private final Map<Type, List<Operator>> operators = new LinkedHashMap<>();
    private final Map<Type, List<Literal>> constants = new HashMap<>();

    /** The divisions, and operators outside the usual set, are offered only where the source has one. */
    Components(Specification specification, Value program) {
        inputs = specification.source().variables();
        List<Instruction> own = Graph.instructions(List.of(program));
        Set<Type> types = new LinkedHashSet<>(specification.pair(program).scalarTypes());
        types.add(Type.BOOL);
        List<Literal> literals = Graph.all(
                Literal.class, List.of(program, specification.source().result().orElseThrow()));
        for (Type type : types) {
            operators.put(type, operatorsOn(type, types, own));
            constants.put(type, constantsOf(type, literals));
        }
    }

    /** The operators of one or two operands of a type. Select is not among them. */
    List<Operator> operators(Type type) {
        return operators.getOrDefault(type, List.of());
    }

    /** The likeliest first. */
    List<Literal> constants(Type type) {
        return constants.getOrDefault(type, List.of());
    }

    private static List<Operator> operatorsOn(Type type, Set<Type> types, List<Instruction> own) {
        Set<Operator> found = new LinkedHashSet<>();
        if (type.equals(Type.BOOL)) {
            Stream.of(Op.AND, Op.OR, Op.XOR).forEach(op -> found.add(Operator.binary(op, type)));
        } else {
            BINARY.forEach(op -> found.add(Operator.binary(op, type)));
            if (own.stream().anyMatch(each -> each.op().isDivision())) {
                DIVISIONS.forEach(op -> found.add(Operator.binary(op, type)));
            }
            UNARY.forEach(op -> found.add(Operator.unary(op, type, type)));
            RELATIONS.forEach(relation -> found.add(Operator.compare(relation, type)));
            Stream.of(Op.SCMP, Op.UCMP).forEach(op -> found.add(Operator.binary(op, type)));
        }
        for (Type other : types) {
            List<Op> casts = other.bits() > type.bits()
                    ? List.of(Op.ZEXT, Op.SEXT)
                    : other.equals(type) ? List.of() : List.of(Op.TRUNC);
            casts.forEach(op -> found.add(Operator.unary(op, type, other)));
        }
        own.stream()
                .filter(each -> each.op().form() == Op.Form.INTRINSIC
                        && each.type().isInteger()
                        && each.operands().size() <= 2)
                .filter(each -> each.operands().stream()
                        .allMatch(operand -> operand.type().equals(type)))
                .forEach(each -> found.add(new Operator(
                        each.op(),
                        each.detail(),
                        each.type(),
                        Collections.nCopies(each.operands().size(), type))));
        return List.copyOf(found);
    }

    private static List<Literal> constantsOf(Type type, List<Literal> literals) {
        long[] own = literals.stream()
                .filter(each -> !each.type().equals(Type.BOOL))
                .mapToLong(each -> each.value().longValue())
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
        return all.build()
                .mapToObj(number -> Literal.of(type, number))
                .distinct()
                .limit(MAX_CONSTANTS)
                .toList();
    }
}
