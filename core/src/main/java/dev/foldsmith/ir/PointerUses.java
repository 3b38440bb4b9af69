package dev.foldsmith.ir;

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
        STORED,
        RETURNED,
        NULL_TESTED,
        /** Compared with another pointer, or converted to a number. */
        OBSERVED
    }

    private PointerUses() {}

    public static Set<Use> of(Function function, Value pointer) {
        Set<Use> uses = EnumSet.noneOf(Use.class);
        Set<Value> derived = new HashSet<>(Set.of(pointer));
        for (Instruction instruction : function.instructions()) {
            for (int i = 0; i < instruction.operands().size(); i++) {
                if (derived.contains(instruction.operand(i))) {
                    use(instruction, i, pointer).ifPresentOrElse(uses::add, () -> derived.add(instruction));
                }
            }
        }
        return uses;
    }

    /** Empty where the instruction only passes the pointer on to its result. */
    private static Optional<Use> use(Instruction instruction, int operand, Value pointer) {
        return Optional.ofNullable(
                switch (instruction.op()) {
                    case LOAD -> Use.READ;
                    case STORE -> operand == 0 ? Use.STORED : Use.WRITTEN;
                    case MEMSET, MEMCPY, MEMMOVE -> operand == 0 ? Use.WRITTEN : Use.READ;
                    case CALL -> Use.PASSED;
                    case RET -> Use.RETURNED;
                    case ICMP ->
                        instruction.operand(operand).equals(pointer)
                                        && instruction.operand(1 - operand) instanceof Literal
                                        && !instruction.relation().isSigned()
                                ? Use.NULL_TESTED
                                : Use.OBSERVED;
                    case PTRTOINT, PTRTOADDR -> Use.OBSERVED;
                    default -> null;
                });
    }

    /** Where the function's pointers come from: its parameters, globals, stack slots, loads and calls. */
    static List<Value> roots(Function function) {
        return Graph.values(function.instructions()).stream()
                .filter(value -> value.type().leaves().contains(Type.PTR))
                .filter(value -> value instanceof Instruction instruction
                        ? instruction.op() == Op.LOAD || instruction.op() == Op.CALL || instruction.op() == Op.ALLOCA
                        : value instanceof Variable || value instanceof Value.Global)
                .toList();
    }
}
