package dev.foldsmith.export;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives each type variable its type, and checks the types that matching leaves open. */
final class TypeCode {
    /**
     * These take integers, floats and pointers alike, or at least two of them. {@code m_UMin} and its like also take a
     * {@code select} of pointers.
     */
    private static final Set<Op> OF_ANY_SORT = EnumSet.of(
            Op.SMIN,
            Op.SMAX,
            Op.UMIN,
            Op.UMAX,
            Op.ICMP,
            Op.SELECT,
            Op.FREEZE,
            Op.BITCAST,
            Op.LOAD,
            Op.SHUFFLEVECTOR,
            Op.INSERTELEMENT,
            Op.EXTRACTELEMENT,
            Op.EXTRACTVALUE);

    private static final Set<Op> CONVERTING = EnumSet.of(
            Op.ICMP,
            Op.FCMP,
            Op.SCMP,
            Op.UCMP,
            Op.IS_FPCLASS,
            Op.FPTOSI_SAT,
            Op.FPTOUI_SAT,
            Op.FREXP,
            Op.LOAD,
            Op.SHUFFLEVECTOR);
    private static final int RESULT = -1;

    private final Fold fold;
    private final Names names;
    private final Code code;
    private final List<Alike> classes = new ArrayList<>();
    private final Set<String> bound = new TreeSet<>();

    /** Values to which LLVM's own typing gives one type, so that one check serves them all. */
    private static final class Alike {
        final Set<Value> values = new LinkedHashSet<>();
        final Type type;
        final String found;
        boolean hasKnownSort;
        boolean hasKnownType;

        Alike(Type type, String found) {
            this.type = type;
            this.found = found;
        }
    }

    private TypeCode(Fold fold, Names names, Code code) {
        this.fold = fold;
        this.names = names;
        this.code = code;
    }

    /** A type that only the target has is the instance's. */
    static void write(Fold fold, Names names, Code code) {
        TypeCode types = new TypeCode(fold, names, code);
        List<Instruction> all = Fold.running(fold.source.instructions()).stream()
                .filter(each -> !each.op().hasEffect())
                .toList();
        all.reversed().forEach(node -> types.slots(node).forEach(slots -> types.join(node, slots)));
        types.classes.stream()
                .filter(each -> !each.hasKnownType && !(each.type instanceof Type.Struct))
                .forEach(each -> types.check(each.type, types.typeOf(each), each.hasKnownSort));
        all.forEach(types::checkParts);
        fold.rule.instanceWidths().types().forEach((name, type) -> {
            if (types.bound.add(name)) {
                types.define(Type.Var.of(name, type), names.built(type));
            }
        });
    }

    /** The operands, and the result, in groups of one type. What follows from another's type is in none. */
    private List<List<Integer>> slots(Instruction node) {
        Op op = node.op();
        List<Integer> operands =
                IntStream.range(0, node.operands().size()).boxed().toList();
        if (Logical.of(fold, node, names.home).isEmpty() && op == Op.SELECT) {
            return List.of(List.of(RESULT, 1, 2), List.of(0));
        } else if (op.isReduction()) {
            return List.of(List.of(operands.getLast()));
        } else if (op.form() == Op.Form.CAST || op.isOverflow() || CONVERTING.contains(op)) {
            return List.of(List.of(RESULT), operands);
        }
        return switch (op) {
            case LDEXP, GETELEMENTPTR, PTRMASK -> List.of(List.of(RESULT, 0), List.of(1));
            case INSERTELEMENT ->
                node.isSizeOperand(2) ? List.of(List.of(RESULT, 0)) : List.of(List.of(RESULT, 0), List.of(2));
            case EXTRACTELEMENT -> node.isSizeOperand(1) ? List.of(List.of(0)) : List.of(List.of(0), List.of(1));
            case EXTRACTVALUE -> List.of();
            default ->
                List.of(Stream.concat(Stream.of(RESULT), operands.stream()).toList());
        };
    }

    private void join(Instruction node, List<Integer> slots) {
        List<Value> values = slots.stream()
                .map(slot -> slot == RESULT ? node : node.operand(slot))
                .toList();
        int first = slots.getFirst();
        Alike joined = new Alike(
                values.getFirst().type(),
                first == RESULT ? names.typeOf(node) : names.operand(node, first) + "->getType()");
        values.stream().filter(value -> !value.isConstant()).forEach(joined.values::add);
        // m_Zero also takes a null pointer.
        joined.hasKnownSort = !OF_ANY_SORT.contains(node.op())
                || values.stream()
                        .anyMatch(value -> value instanceof Literal literal
                                ? !literal.is(0)
                                : value instanceof Variable && value.isConstant());
        boolean compares = first == RESULT && (node.detail() instanceof Relation || node.op() == Op.IS_FPCLASS);
        joined.hasKnownType = fold.lifts
                ? compares
                        || (node.op() == Op.SELECT && first == 0)
                        || Logical.of(fold, node, names.home).isPresent()
                : compares && !node.operand(0).type().scalar().equals(Type.BOOL);
        List<Alike> meeting = classes.stream()
                .filter(each -> !Collections.disjoint(each.values, joined.values))
                .toList();
        if (meeting.isEmpty()) {
            classes.add(joined);
            return;
        }
        Alike oldest = meeting.getFirst();
        Stream.concat(meeting.stream().skip(1), Stream.of(joined)).forEach(other -> {
            oldest.values.addAll(other.values);
            oldest.hasKnownSort |= other.hasKnownSort;
            oldest.hasKnownType |= other.hasKnownType;
            classes.remove(other);
        });
    }

    /** The root and the inputs have names anyway. */
    private String typeOf(Alike alike) {
        return alike.values.stream()
                .filter(value -> value == fold.root || value instanceof Variable)
                .findFirst()
                .or(() -> alike.values.stream().findFirst())
                .map(names::typeOf)
                .orElse(alike.found);
    }

    private void check(Type type, String found, boolean hasKnownSort) {
        if (type.scalar() instanceof Type.Var variable && bound.add(variable.name())) {
            define(variable, type instanceof Type.Vector ? found + "->getScalarType()" : found);
            String name = names.built(variable);
            if (type instanceof Type.Vector || !fold.lifts) {
                code.require(Expression.of(name + (variable.floating() ? "->isFloatingPointTy()" : "->isIntegerTy()")));
            } else if (!hasKnownSort && !variable.floating()) {
                code.require(Expression.of(name + "->isIntOrIntVectorTy()"));
            }
            if (type.equals(variable)) {
                return;
            }
        }
        code.require(
                type instanceof Type.Int(int width)
                        ? Expression.of(found + (fold.lifts ? "->isIntOrIntVectorTy(" : "->isIntegerTy(") + width + ")")
                        : Expression.operator("%s == %s", Expression.of(found), Expression.of(names.built(type))));
    }

    private void define(Type.Var variable, String type) {
        String name = names.built(variable);
        code.declare("Type *", name, type);
        code.declare("unsigned ", Names.width(variable.name()), name + "->getScalarSizeInBits()");
    }

    private void checkParts(Instruction node) {
        if (node.op() == Op.FREXP) {
            check(node.type().leaves().getLast(), names.typeOf(node) + "->getStructElementType(1)", true);
        } else if (node.op() == Op.SELECT
                && fold.lifts
                && Logical.of(fold, node, names.home).isEmpty()
                && !mayHaveAnyLanes(node)) {
            Value condition = node.operand(0);
            code.require(
                    Expression.operator(
                            "%s == %s",
                            Expression.of(
                                    condition instanceof Variable && !condition.isConstant()
                                            ? names.typeOf(condition)
                                            : names.operand(node, 0) + "->getType()"),
                            Expression.of(names.built(Type.BOOL))),
                    "A scalar condition may choose between vectors.");
        }
    }

    /** Whether a condition has the lanes of its {@code select} for sure, or else only ever serves as a condition. */
    private boolean mayHaveAnyLanes(Instruction select) {
        Value condition = select.operand(0);
        if (condition instanceof Instruction test) {
            return test.detail() instanceof Relation
                    && select.type() instanceof Type.Var
                    && test.operand(0).type().equals(select.type());
        }
        return !condition.isConstant()
                && !Graph.variables(fold.rule.conditions()).contains(condition)
                && !fold.rule
                        .pair()
                        .has(user -> user.operands().contains(condition)
                                && (user.op() != Op.SELECT
                                        || user.operands().lastIndexOf(condition) > 0
                                        || user.type().equals(Type.BOOL)));
    }
}
