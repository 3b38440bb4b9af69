package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The ways to write one instruction, and when two are one. */
public final class Forms {
    private Forms() {}

    /** The instruction, then the same with its first two operands exchanged, where some predicate or the operation allows that. */
    public static List<Instruction> of(Instruction instruction) {
        if (!instruction.op().isCommutative() && !(instruction.detail() instanceof Relation)) {
            return List.of(instruction);
        }
        List<Value> operands = new ArrayList<>(instruction.operands());
        Collections.swap(operands, 0, 1);
        List<Attributes> attributes = instruction.attributes().isEmpty()
                ? List.of()
                : IntStream.range(-1, operands.size())
                        .mapToObj(i -> instruction.operandAttributes(i == 0 || i == 1 ? 1 - i : i))
                        .toList();
        Detail detail = instruction.detail() instanceof Relation relation ? relation.swapped() : instruction.detail();
        return List.of(
                instruction,
                new Instruction(
                        instruction.op(), instruction.type(), operands, instruction.flags(), detail, attributes));
    }

    /** Whether two copies of the instruction can do what one cannot, such as choose two different results. */
    public static boolean isUnique(Instruction pattern) {
        return switch (pattern.op()) {
            case LOAD -> false;
            case FNEG, FABS, COPYSIGN, SELECT, BITCAST, UITOFP, SITOFP, EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR ->
                pattern.has(Flag.NSZ);
            default -> !pattern.op().isPure() || pattern.type().scalar().isFloat();
        };
    }

    /** Whether two values of rules are the same pure computation, written the same way. */
    public static boolean isSameTree(Value one, Value other) {
        return one.equals(other)
                || (one instanceof Instruction first
                        && other instanceof Instruction second
                        && first.op().isPure()
                        && first.isLike(second)
                        && IntStream.range(0, first.operands().size())
                                .allMatch(i -> isSameTree(first.operand(i), second.operand(i))));
    }
}
