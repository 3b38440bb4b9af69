package dev.foldsmith.service.orchestrator;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Value;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a source must have for a rule to match it: its operations, which of them reads which, and their integer literals. A
 * rule's features are among those of each source that it matches, so the database can pass over nearly all others.
 */
final class Features {
    /** A rule's literal is cut or extended to the width that it meets, so only its lowest bits tell. */
    private static final int LITERAL_BITS = 8;

    private Features() {}

    /** The distinct operations, in order. */
    static List<String> operations(Function source) {
        return running(source.withoutAssumes())
                .map(each -> each.op().name())
                .distinct()
                .sorted()
                .toList();
    }

    static Stream<Instruction> running(Function function) {
        return function.instructions().stream().filter(Features::runs);
    }

    private static boolean runs(Instruction instruction) {
        return !instruction.isConstant() && instruction.op() != Op.RET && instruction.op() != Op.FREEZE;
    }

    static List<String> ofRule(Function source) {
        return of(
                running(source.withoutAssumes()),
                (reader, operand) -> operand instanceof Literal literal
                                && literal.type().isInteger()
                                && reader.op().isPure()
                        ? Stream.of(reader.op() + " " + low(literal))
                        : Stream.empty());
    }

    /** A rule may match any form of an instruction. A constant that is no plain literal may turn out to be any. */
    static List<String> ofInstance(Function source) {
        return of(running(source).flatMap(each -> Forms.of(each).stream()), (reader, operand) -> {
            Value lane = operand instanceof Value.Aggregate vector && vector.isSplat()
                    ? vector.elements().getFirst()
                    : operand;
            int step = lane instanceof Literal literal && literal.type().isInteger()
                    ? 1 << Math.min(LITERAL_BITS, literal.type().bits())
                    : 1;
            int first = lane instanceof Literal literal ? low(literal) % step : 0;
            return operand.isConstant()
                    ? IntStream.iterate(first, low -> low < 1 << LITERAL_BITS, low -> low + step)
                            .mapToObj(low -> reader.op() + " " + low)
                    : Stream.empty();
        });
    }

    private static int low(Literal literal) {
        return literal.value().intValue() & ((1 << LITERAL_BITS) - 1);
    }

    private static List<String> of(
            Stream<Instruction> readers, BiFunction<Instruction, Value, Stream<String>> literals) {
        return readers.flatMap(reader -> Stream.concat(
                        Stream.of(reader.op().name()),
                        reader.operands().stream()
                                .flatMap(operand -> operand instanceof Instruction inner && runs(inner)
                                        ? Stream.of(reader.op() + " " + inner.op())
                                        : literals.apply(reader, operand))))
                .distinct()
                .toList();
    }
}
