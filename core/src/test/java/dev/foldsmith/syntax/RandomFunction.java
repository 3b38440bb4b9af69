package dev.foldsmith.syntax;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Draws a well-typed function around one operation, with random types, flags, attributes and constants. */
final class RandomFunction {
    private static final List<Type> SCALARS = List.of(
            Type.BOOL,
            Type.I8,
            new Type.Int(13),
            Type.I32,
            Type.I64,
            new Type.Int(128),
            Type.HALF,
            Type.BFLOAT,
            Type.FLOAT,
            Type.DOUBLE,
            Type.PTR);
    private static final List<String> NAMES = List.of("x", "7", "a b", "v1", "entry", "-", "1st", "é");

    private final Random random;
    private final List<Parameter> parameters = new ArrayList<>();

    RandomFunction(Random random) {
        this.random = random;
    }

    Function around(Op op) {
        if (op == Op.PHI || op == Op.CARRY || op.isTerminator()) {
            return branching();
        }
        Instruction instruction;
        do {
            parameters.clear();
            instruction = attempt(op);
        } while (!Typing.holds(instruction));
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        instruction.allowedFlags().stream()
                .sorted()
                .filter(_ -> random.nextBoolean())
                .forEach(flags::add);
        instruction = instruction.withFlags(flags);
        if (op.form() == Op.Form.INTRINSIC && instruction.type().isInteger()) {
            instruction = instruction.withAttributes(List.of(attributes(instruction.type())));
        }
        return instruction.type() instanceof Type.None
                ? Function.returning(parameters, List.of(instruction), Literal.TRUE)
                : Function.returning(parameters, List.of(), instruction);
    }

    private Instruction attempt(Op op) {
        Type scalar = pick(SCALARS);
        Type vector = new Type.Vector(1 + random.nextInt(4), scalar);
        Type type = random.nextBoolean() ? scalar : vector;
        Type other = type.withScalar(pick(SCALARS));
        Type struct = new Type.Struct(List.of(type, new Type.Array(2, scalar)), random.nextBoolean());
        Detail align = Detail.of(1 << random.nextInt(5));
        Value size = Literal.of(Type.I64, 1 + random.nextInt(9));
        return switch (op) {
            case ICMP, FCMP ->
                Instruction.compare(
                        pick(Arrays.stream(Relation.values())
                                .filter(each -> each.isFloat() == (op == Op.FCMP))
                                .toList()),
                        value(type),
                        value(type));
            case SELECT -> Instruction.of(op, value(type.withScalar(Type.BOOL)), value(type), value(type));
            case EXTRACTVALUE -> Instruction.of(op, scalar, new Detail.Numbers(List.of(1, 1)), value(struct));
            case INSERTVALUE -> Instruction.of(op, struct, Detail.of(0), value(struct), value(type));
            case EXTRACTELEMENT -> Instruction.of(op, scalar, Detail.NONE, value(vector), value(Type.I8));
            case INSERTELEMENT ->
                Instruction.of(op, vector, Detail.NONE, value(vector), value(scalar), value(Type.I64));
            case SHUFFLEVECTOR ->
                Instruction.of(
                        op,
                        new Type.Vector(3, scalar),
                        new Detail.Numbers(random.ints(3, -1, 8).boxed().toList()),
                        value(vector),
                        value(vector));
            case GETELEMENTPTR -> Instruction.of(op, Type.PTR, Detail.NONE, value(Type.PTR), value(scalar), size);
            case LOAD -> Instruction.of(op, type, align, value(Type.PTR));
            case STORE -> Instruction.of(op, Type.VOID, align, value(type), value(Type.PTR));
            case ALLOCA -> Instruction.of(op, Type.PTR, align, size);
            case CALL ->
                Instruction.of(op, other, new Detail.Names(List.of("callee " + random.nextInt(1 << 30))), value(type));
            case ASSUME -> Instruction.assume(value(Type.BOOL));
            case MEMSET -> Instruction.of(op, Type.VOID, Detail.NONE, value(Type.PTR), value(Type.I8), size);
            case MEMCPY, MEMMOVE -> Instruction.of(op, Type.VOID, Detail.NONE, value(Type.PTR), value(Type.PTR), size);
            case PTRMASK -> Instruction.of(op, Type.PTR, Detail.NONE, value(Type.PTR), value(Type.I64));
            case PTRTOADDR -> Instruction.cast(op, value(Type.PTR), Type.I64);
            case SCMP, UCMP -> Instruction.of(op, other, Detail.NONE, value(type), value(type));
            case LDEXP -> Instruction.of(op, type, Detail.NONE, value(type), value(other));
            case FREXP -> Instruction.of(op, new Type.Struct(List.of(type, other), false), Detail.NONE, value(type));
            case IS_FPCLASS -> Instruction.of(op, other, Detail.of(random.nextInt(1024)), value(type));
            case FPTOSI_SAT, FPTOUI_SAT -> Instruction.cast(op, value(type), other);
            case REDUCE_FADD, REDUCE_FMUL -> Instruction.of(op, scalar, Detail.NONE, value(scalar), value(vector));
            default ->
                op.form() == Op.Form.CAST
                        ? Instruction.cast(op, value(type), other)
                        : Instruction.of(
                                op,
                                op.isReduction() ? scalar : op.isOverflow() ? Typing.overflowStruct(type) : type,
                                op.isFixedPoint() ? Detail.of(random.nextInt(8)) : Detail.NONE,
                                Stream.generate(() -> value(type))
                                        .limit(op.arity())
                                        .toArray(Value[]::new));
        };
    }

    private Function branching() {
        Type type = pick(SCALARS);
        Instruction phi =
                Instruction.of(Op.PHI, type, new Detail.Names(List.of("top", "side")), value(type), value(type));
        Instruction cases = Instruction.of(
                Op.SWITCH,
                Type.VOID,
                new Detail.Names(List.of("side", "join")),
                input(Type.I8),
                Literal.of(Type.I8, random.nextInt()));
        Instruction branch =
                Instruction.of(Op.BR, Type.VOID, new Detail.Names(List.of("join", "never")), value(Type.BOOL));
        return new Function(
                parameters,
                type,
                attributes(type),
                List.of(
                        new Block("top", List.of(cases)),
                        new Block("side", List.of(branch)),
                        new Block("join", List.of(phi, Instruction.of(Op.RET, Type.VOID, Detail.NONE, phi))),
                        new Block("never", List.of(Instruction.of(Op.UNREACHABLE, Type.VOID, Detail.NONE)))));
    }

    private Value value(Type type) {
        return random.nextBoolean() ? input(type) : constant(type);
    }

    private Value input(Type type) {
        Variable variable = Variable.value(NAMES.get(parameters.size()) + (random.nextBoolean() ? "" : "0"), type);
        parameters.add(new Parameter(variable, attributes(type)));
        return variable;
    }

    private Attributes attributes(Type type) {
        boolean promises = random.nextBoolean();
        boolean pointer = promises && type.equals(Type.PTR);
        return new Attributes(
                pointer || random.nextBoolean(),
                promises && type.scalar().isInteger()
                        ? new Attributes.Range(BigInteger.valueOf(-1), BigInteger.ZERO)
                        : null,
                promises && type.scalar().isFloat() ? 1 + random.nextInt(1023) : 0,
                pointer,
                pointer ? 8 : 1,
                pointer ? 16 : 0,
                List.of());
    }

    private Value constant(Type type) {
        if (random.nextInt(8) == 0) {
            return random.nextBoolean() ? new Value.Poison(type) : new Value.Undef(type);
        }
        return switch (type) {
            case Type.Vector vector ->
                random.nextBoolean()
                        ? Value.Aggregate.splat(type, constant(vector.element()))
                        : aggregate(type, type.leaves());
            case Type.Array _ -> aggregate(type, type.leaves());
            case Type.Struct struct -> aggregate(type, struct.fields());
            case Type.Ptr _ -> Literal.of(type, 0);
            case Type.Fp _
            when random.nextBoolean() ->
                Literal.real(type, pick(List.of(-0.0, 0.1, 1.5, 1e7, 1e-3, Double.NaN, Double.NEGATIVE_INFINITY)));
            default -> Literal.ofBits(type, new BigInteger(type.bits(), random));
        };
    }

    private Value aggregate(Type type, List<Type> elements) {
        return new Value.Aggregate(type, elements.stream().map(this::constant).toList());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
