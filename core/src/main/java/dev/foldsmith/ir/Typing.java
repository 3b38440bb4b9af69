package dev.foldsmith.ir;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The rules that an instruction's types must obey. A type variable passes wherever some width would. */
public final class Typing {
    private Typing() {}

    /** What is wrong with the instruction's types, if anything. */
    public static Optional<String> problem(Instruction instruction) {
        if (!instruction.allowedFlags().containsAll(instruction.flags())) {
            return Optional.of(instruction.op().keyword() + " cannot carry the flags "
                    + instruction.flags().toString().toLowerCase(Locale.ROOT));
        }
        if (holds(instruction)) {
            return Optional.empty();
        }
        String operands = instruction.operands().stream()
                .map(operand -> operand.type().toString())
                .collect(joining(", "));
        return Optional.of(
                "%s cannot take (%s) to %s".formatted(instruction.op().keyword(), operands, instruction.type()));
    }

    public static boolean holds(Instruction instruction) {
        Op op = instruction.op();
        Type type = instruction.type();
        List<Type> in = new ArrayList<>(instruction.operands().size());
        boolean uniform = true;
        for (Value operand : instruction.operands()) {
            in.add(operand.type());
            uniform &= operand.type().equals(in.getFirst());
        }
        Type first = in.isEmpty() ? Type.VOID : in.getFirst();
        if (op.form() == Op.Form.CAST) {
            return casts(op, first, type);
        }

        boolean numeric =
                op.takesFloats() ? first.scalar().isFloat() : first.scalar().isInteger();
        return switch (op) {
            case ICMP -> uniform && (numeric || first.scalar() instanceof Type.Ptr);
            case FCMP -> uniform && numeric;
            case IS_FPCLASS -> numeric && type.equals(first.withScalar(Type.BOOL));
            case SELECT ->
                (first.equals(Type.BOOL) || first.equals(type.withScalar(Type.BOOL)))
                        && in.get(1).equals(in.get(2));
            case FREEZE, EXTRACTVALUE, INSERTVALUE, CALL, RET, UNREACHABLE, ALLOCA -> true;
            case EXTRACTELEMENT -> first instanceof Type.Vector && in.get(1).isInteger();
            case INSERTELEMENT ->
                first instanceof Type.Vector
                        && first.scalar().equals(in.get(1))
                        && in.get(2).isInteger();
            case SHUFFLEVECTOR ->
                uniform
                        && first instanceof Type.Vector vector
                        && (instruction.detail() instanceof OpenMask mask
                                        ? mask.picks().stream().flatMap(List::stream)
                                        : instruction.numbers().stream())
                                .allMatch(lane -> lane < 2 * vector.lanes());
            case GETELEMENTPTR -> first.equals(Type.PTR) && in.get(1).isInteger();
            case LOAD -> first.equals(Type.PTR);
            case STORE -> in.get(1).equals(Type.PTR);
            case MEMSET ->
                first.equals(Type.PTR) && in.get(1).equals(Type.I8) && in.get(2).isInteger();
            case MEMCPY, MEMMOVE ->
                first.equals(Type.PTR)
                        && in.get(1).equals(Type.PTR)
                        && in.get(2).isInteger();
            case PTRMASK ->
                first.equals(type)
                        && first.scalar().equals(Type.PTR)
                        && in.get(1).scalar().isInteger()
                        && shaped(first, in.get(1));
            case PEXT, PDEP -> uniform && first.equals(type) && (type.equals(Type.I32) || type.equals(Type.I64));
            case PHI -> uniform && first.equals(type);
            case CARRY -> uniform;
            case BR -> in.isEmpty() || first.equals(Type.BOOL);
            case ASSUME -> first.equals(Type.BOOL) && type.equals(Type.VOID);
            case SWITCH -> uniform && first.isInteger();
            case SCMP, UCMP ->
                uniform
                        && numeric
                        && shaped(first, type)
                        && type.scalar().isInteger()
                        && narrower(Type.BOOL, type.scalar());
            case FPTOSI_SAT, FPTOUI_SAT -> casts(Op.FPTOSI, first, type);
            case LDEXP -> numeric && first.equals(type) && in.get(1).scalar().isInteger() && shaped(first, in.get(1));
            case FREXP ->
                numeric
                        && type instanceof Type.Struct(List<Type> fields, boolean packed)
                        && !packed
                        && fields.size() == 2
                        && fields.getFirst().equals(first)
                        && fields.get(1).scalar().isInteger()
                        && shaped(first, fields.get(1));
            case BSWAP ->
                numeric && first.equals(type) && !(type.scalar() instanceof Type.Int(int width) && width % 16 != 0);
            default -> {
                if (op.isReduction()) {
                    yield numeric
                            && in.getLast() instanceof Type.Vector vector
                            && vector.element().equals(type)
                            && first.scalar().equals(type);
                } else if (op.isFixedPoint() && first.scalar() instanceof Type.Int(int width)) {
                    int scale = instruction.numbers().getFirst();
                    numeric = scale >= 0 && scale <= (op.isSigned() ? width - 1 : width);
                }
                yield uniform && numeric && type.equals(op.isOverflow() ? overflowStruct(first) : first);
            }
        };
    }

    /** The result type of an overflow intrinsic. */
    public static Type overflowStruct(Type operand) {
        return new Type.Struct(List.of(operand, operand.withScalar(Type.BOOL)), false);
    }

    private static boolean casts(Op op, Type fromType, Type toType) {
        Type from = fromType.scalar();
        Type to = toType.scalar();
        if (op == Op.BITCAST) {
            boolean open = from instanceof Type.Var || to instanceof Type.Var;
            return fromType.equals(toType)
                    || (from.isNumber() && to.isNumber() && (open || fromType.bits() == toType.bits()));
        }
        return shaped(fromType, toType)
                && switch (op) {
                    case TRUNC -> from.isInteger() && to.isInteger() && narrower(to, from);
                    case ZEXT, SEXT -> from.isInteger() && to.isInteger() && narrower(from, to);
                    case FPTRUNC -> from.isFloat() && to.isFloat() && narrower(to, from);
                    case FPEXT -> from.isFloat() && to.isFloat() && narrower(from, to);
                    case FPTOUI, FPTOSI -> from.isFloat() && to.isInteger();
                    case UITOFP, SITOFP -> from.isInteger() && to.isFloat();
                    case INTTOPTR -> from.isInteger() && to instanceof Type.Ptr;
                    case PTRTOINT, PTRTOADDR -> from instanceof Type.Ptr && to.isInteger();
                    default -> false;
                };
    }

    private static boolean shaped(Type one, Type other) {
        return one.withScalar(other.scalar()).equals(other);
    }

    private static boolean narrower(Type narrow, Type wide) {
        return (narrow instanceof Type.Var || wide instanceof Type.Var)
                ? !narrow.equals(wide)
                : narrow.bits() < wide.bits();
    }
}
