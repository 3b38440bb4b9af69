package dev.foldsmith.analysis;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways to write one instruction, and when two are one. */
public final class Forms {
    private static final int LEAST_POINTER_BITS = 16;

    private Forms() {}

    /**
     * The instruction, then the same with its first two operands exchanged, where some predicate or the operation allows
     * that, or with its constant index in bytes.
     */
    public static List<Instruction> of(Instruction instruction) {
        if (instruction.op() == Op.GETELEMENTPTR) {
            return Stream.concat(Stream.of(instruction), inBytes(instruction).stream())
                    .toList();
        } else if (!instruction.op().isCommutative() && !(instruction.detail() instanceof Relation)) {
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

    /** The two are alike only where no flag can see the product overflow. */
    private static Optional<Instruction> inBytes(Instruction address) {
        if (!(address.operand(1) instanceof Literal index
                && index.type() instanceof Type.Int(int width)
                && address.operand(2) instanceof Literal size
                && size.value().compareTo(BigInteger.ONE) > 0)) {
            return Optional.empty();
        }
        BigInteger offset = index.value().multiply(size.value());
        return offset.bitLength() >= Math.min(width, LEAST_POINTER_BITS)
                        || (offset.signum() < 0 && address.has(Flag.NUW))
                ? Optional.empty()
                : Optional.of(address.withOperands(
                        List.of(address.operand(0), Literal.of(index.type(), offset), Literal.of(size.type(), 1))));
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
        return isSameTree(one, other, Op::isPure);
    }

    /** The same, of the operations that pass a test. */
    public static boolean isSameTree(Value one, Value other, Predicate<Op> repeatable) {
        return one.equals(other)
                || (one instanceof Instruction first
                        && other instanceof Instruction second
                        && repeatable.test(first.op())
                        && first.isLike(second)
                        && IntStream.range(0, first.operands().size())
                                .allMatch(i -> isSameTree(first.operand(i), second.operand(i), repeatable)));
    }
}
