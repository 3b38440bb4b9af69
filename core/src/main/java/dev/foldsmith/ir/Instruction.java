package dev.foldsmith.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** An immutable instruction that refers to its operands directly, so that a function is a graph. */
public final class Instruction implements Value {
    /** The callee's name in a call through a pointer, which is then the last operand. */
    public static final String INDIRECT = "";

    private final Op op;
    private final Type type;
    private final List<Value> operands;
    private final Set<Flag> flags;
    private final Detail detail;
    private final List<Attributes> attributes;
    private final boolean constant;

    /** The attributes are the result's, then each operand's; a missing entry means none. */
    public Instruction(
            Op op, Type type, List<Value> operands, Set<Flag> flags, Detail detail, List<Attributes> attributes) {
        this.op = op;
        this.type = type;
        this.operands = List.copyOf(operands);
        this.flags = flags.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(flags));
        this.detail = detail;
        boolean plain = true;
        for (Attributes each : attributes) {
            plain &= each.equals(Attributes.NONE);
        }
        this.attributes = plain ? List.of() : List.copyOf(attributes);
        boolean known = op.isPure() && !op.makesAddress();
        for (Value operand : operands) {
            known &= operand.isConstant();
        }
        this.constant = known;
    }

    public static Instruction of(Op op, Type type, Detail detail, Value... operands) {
        return new Instruction(op, type, List.of(operands), Set.of(), detail, List.of());
    }

    /** An operation whose type is that of its last operand, as with arithmetic and {@code select}. */
    public static Instruction of(Op op, Value... operands) {
        return of(op, operands[operands.length - 1].type(), Detail.NONE, operands);
    }

    public static Instruction cast(Op op, Value operand, Type to) {
        return of(op, to, Detail.NONE, operand);
    }

    public static Instruction compare(Relation relation, Value left, Value right) {
        return of(relation.isFloat() ? Op.FCMP : Op.ICMP, left.type().withScalar(Type.BOOL), relation, left, right);
    }

    public static Instruction not(Value value) {
        Type type = value.type();
        return of(Op.XOR, value, Value.Aggregate.splat(type, Literal.of(type.scalar(), -1)));
    }

    public static Instruction assume(Value condition) {
        return of(Op.ASSUME, Type.VOID, Detail.NONE, condition);
    }

    public Op op() {
        return op;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public List<Value> operands() {
        return operands;
    }

    public Value operand(int index) {
        return operands.get(index);
    }

    public Set<Flag> flags() {
        return flags;
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    public Detail detail() {
        return detail;
    }

    public Relation relation() {
        return (Relation) detail;
    }

    /** Of an open mask, the instance's lanes. */
    public List<Integer> numbers() {
        return detail instanceof OpenMask mask ? mask.own() : ((Detail.Numbers) detail).values();
    }

    /** The labels of a branch or a phi, or the callee of a call. */
    public List<String> names() {
        return detail instanceof Detail.Names names ? names.values() : List.of();
    }

    public boolean isIndirectCall() {
        return op == Op.CALL && names().getFirst().equals(INDIRECT);
    }

    /** Whether it is a call that counts as an event, since nothing but attributes tell what the callee does. */
    public boolean isOpaqueCall() {
        return op == Op.CALL && Builtin.of(this).isEmpty();
    }

    /** Whether it reads memory itself, as an opaque call does not. */
    public boolean readsMemory() {
        return op.readsMemory() || Builtin.of(this).filter(Builtin::readsMemory).isPresent();
    }

    public List<Attributes> attributes() {
        return attributes;
    }

    public Attributes resultAttributes() {
        return operandAttributes(-1);
    }

    public Attributes operandAttributes(int index) {
        return index + 1 < attributes.size() ? attributes.get(index + 1) : Attributes.NONE;
    }

    @Override
    public boolean isConstant() {
        return constant;
    }

    /** Whether the operand is part of the instruction's syntax, so that IR cannot make it a parameter. */
    public boolean isImmediate(int index) {
        return switch (op) {
            case GETELEMENTPTR, MEMSET, MEMCPY, MEMMOVE -> index == 2;
            case ALLOCA -> true;
            case SWITCH -> index > 0;
            default -> false;
        };
    }

    /** Whether the operand is a literal size or lane number, whose type says nothing of the fold's widths. */
    public boolean isSizeOperand(int index) {
        return operands.get(index) instanceof Literal
                && (isLaneNumber(index) || (op != Op.SWITCH && isImmediate(index)));
    }

    /** Whether the operand is a constant that picks a lane. */
    public boolean isLaneNumber(int index) {
        return ((op == Op.EXTRACTELEMENT && index == 1) || (op == Op.INSERTELEMENT && index == 2))
                && operands.get(index).isConstant();
    }

    /** The flags that could be set on this instruction. */
    public Set<Flag> allowedFlags() {
        boolean generic = op == Op.SELECT || op == Op.PHI || op == Op.CALL;
        return generic && !type.scalar().isFloat() ? Set.of() : op.allowedFlags();
    }

    /** Whether the two differ at most in their operands. */
    public boolean isLike(Instruction other) {
        return op == other.op
                && type.equals(other.type)
                && flags.equals(other.flags)
                && detail.equals(other.detail)
                && attributes.equals(other.attributes);
    }

    public Instruction with(Type newType, List<Value> newOperands) {
        return newType.equals(type) && newOperands.equals(operands)
                ? this
                : new Instruction(op, newType, newOperands, flags, detail, attributes);
    }

    public Instruction withOperands(List<Value> newOperands) {
        return with(type, newOperands);
    }

    public Instruction withFlags(Set<Flag> newFlags) {
        return new Instruction(op, type, operands, newFlags, detail, attributes);
    }

    public Instruction withFlag(Flag flag, boolean set) {
        Set<Flag> changed = EnumSet.of(flag);
        changed.addAll(flags);
        if (!set) {
            changed.remove(flag);
        }
        return withFlags(changed);
    }

    public Instruction withDetail(Detail newDetail) {
        return new Instruction(op, type, operands, flags, newDetail, attributes);
    }

    public Instruction withAttributes(List<Attributes> newAttributes) {
        return new Instruction(op, type, operands, flags, detail, newAttributes);
    }

    /** This instruction with one more annotation on its result. */
    public Instruction annotated(Annotation annotation) {
        List<Attributes> all = new ArrayList<>(List.of(resultAttributes().and(Attributes.of(annotation))));
        attributes.stream().skip(1).forEach(all::add);
        return withAttributes(all);
    }

    /** This instruction with only the annotations that pass the test. */
    public Instruction keeping(Predicate<Annotation> test) {
        return attributes.isEmpty()
                ? this
                : withAttributes(
                        attributes.stream().map(each -> each.keeping(test)).toList());
    }

    @Override
    public String toString() {
        return op.keyword() + " " + type;
    }
}
