package dev.foldsmith.ir;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a function does with a pointer, and with every pointer that it may derive from it. */
public final class PointerUses {
    /** One thing that an instruction does with a pointer. */
    public enum Use {
        READ,
        WRITTEN,
        PASSED,
        /** Passed to a callee that promises not to capture it. */
        LENT,
        STORED,
        RETURNED,
        NULL_TESTED,
        /** Compared with another pointer, or converted to a number. */
        OBSERVED,
        /** Converted by {@code ptrtoint}, so that a pointer which is made from the number may access its object. */
        EXPOSED
    }

    private PointerUses() {}

    public static Set<Use> of(Function function, Value pointer) {
        Set<Use> uses = EnumSet.noneOf(Use.class);
        Set<Value> derived = new HashSet<>(Set.of(pointer));
        while (follow(function, pointer, derived, uses)) {
            // A loop has carried a derived pointer back to its header.
        }
        return uses;
    }

    /** One pass over the function. It tells whether another is needed. */
    private static boolean follow(Function function, Value pointer, Set<Value> derived, Set<Use> uses) {
        boolean again = false;
        for (Instruction instruction : function.instructions()) {
            for (int i = 0; i < instruction.operands().size(); i++) {
                if (derived.contains(instruction.operand(i))) {
                    Optional<Use> use = use(instruction, i, pointer);
                    if (use.isEmpty() || instruction.op() == Op.PTRMASK) {
                        derived.add(instruction);
                    }
                    if (use.isPresent() && !isOnlyAssumed(function, instruction)) {
                        uses.add(use.get());
                    }
                    if (instruction.op() == Op.PTRTOINT) {
                        uses.add(Use.EXPOSED);
                    }
                    again |= instruction.op() == Op.CARRY && derived.add(instruction.operand(0));
                }
            }
        }
        return again;
    }

    /** The address in an assume bundle goes nowhere. That of a stack slot still needs to be a real one. */
    private static boolean isOnlyAssumed(Function function, Instruction cast) {
        return cast.op() == Op.PTRTOADDR
                && cast.operand(0) instanceof Variable
                && !function.withoutAssumes().has(cast::equals);
    }

    /** The stack slots whose address leaves the function, or shows in a result. */
    public static List<Instruction> exposedSlots(Function function) {
        return function.instructions(each ->
                each.op() == Op.ALLOCA && !EnumSet.of(Use.READ, Use.WRITTEN).containsAll(of(function, each)));
    }

    /** Empty where the instruction only passes the pointer on to its result. */
    private static Optional<Use> use(Instruction instruction, int operand, Value pointer) {
        return Optional.ofNullable(
                switch (instruction.op()) {
                    case LOAD -> Use.READ;
                    case STORE -> operand == 0 ? Use.STORED : Use.WRITTEN;
                    case MEMSET, MEMCPY, MEMMOVE -> operand == 0 ? Use.WRITTEN : Use.READ;
                    case CALL -> passed(instruction, operand);
                    case RET -> Use.RETURNED;
                    case ICMP ->
                        instruction.operand(operand).equals(pointer)
                                        && instruction.operand(1 - operand) instanceof Literal
                                        && !instruction.relation().isSigned()
                                ? Use.NULL_TESTED
                                : Use.OBSERVED;
                    case PTRTOINT, PTRTOADDR, PTRMASK -> Use.OBSERVED;
                    default -> null;
                });
    }

    private static Use passed(Instruction call, int operand) {
        Attributes promised = call.operandAttributes(operand);
        boolean lent = promised.has("nocapture")
                || promised.texts(Annotation.Kind.VALUE).anyMatch("captures(none)"::equals);
        return Builtin.of(call)
                .map(known -> known.readsMemory() ? Use.READ : Use.WRITTEN)
                .orElse(lent && !promised.has("returned") ? Use.LENT : Use.PASSED);
    }

    /** Where the function's pointers come from: its parameters, globals, stack slots, loads, calls and numbers. */
    static List<Value> roots(Function function) {
        return Graph.values(function.instructions()).stream()
                .filter(value -> value.type().leaves().contains(Type.PTR))
                .filter(value -> switch (value) {
                    case Instruction instruction ->
                        EnumSet.of(Op.LOAD, Op.CALL, Op.ALLOCA, Op.INTTOPTR).contains(instruction.op());
                    case Variable _, Value.Global _ -> true;
                    default -> !Collections.disjoint(of(function, value), EnumSet.of(Use.READ, Use.WRITTEN));
                })
                .toList();
    }
}
