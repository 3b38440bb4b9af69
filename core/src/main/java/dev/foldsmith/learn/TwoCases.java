package dev.foldsmith.learn;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The precondition of a fold whose masks leave one bit of its input free, so that it has only two cases:
 *
 * <pre>{@code (((x | 2) & 6) * 9 & 16) != 0 => true}</pre>
 *
 * holds for any constants that leave one bit, and for which both sides agree at {@code x = 0} and at {@code x = -1}. Those
 * conditions are too long for a cover to choose.
 */
public final class TwoCases {
    private static final Set<Op> MASKING = EnumSet.of(Op.AND, Op.OR, Op.XOR);

    private TwoCases() {}

    /** The sketch may have no holes. The rule is yet to be proved. */
    public static Optional<Rule> of(Sketch sketch) {
        Function source = sketch.rule().source();
        List<Variable> inputs = Graph.variables(source.instructions()).stream()
                .filter(each -> !each.constant())
                .toList();
        boolean plain = sketch.holes().isEmpty()
                && inputs.size() == 1
                && inputs.getFirst().type().isInteger()
                && source.returnType().isInteger()
                && sketch.rule().pair().instructions().stream()
                        .allMatch(each -> each.op().isPure() || each.op() == Op.RET);
        if (!plain) {
            return Optional.empty();
        }
        Variable input = inputs.getFirst();
        List<Substitution> cases = Stream.of(0, -1)
                .map(bits -> Substitution.each((original, rebuilt) ->
                        original.equals(input) ? Literal.of(input.type(), bits) : unmasked(rebuilt)))
                .toList();
        Value masked = masked(input, source);
        Value free = Instruction.of(
                Op.XOR, cases.getFirst().apply(masked), cases.getLast().apply(masked));
        Value before = source.result().orElseThrow();
        Value after = sketch.rule().target().result().orElseThrow();
        Value agree = after.equals(Literal.TRUE)
                ? before
                : after.equals(Literal.FALSE)
                        ? Instruction.not(before)
                        : Instruction.compare(Relation.EQ, before, after);
        List<Value> conditions = List.of(
                Instruction.compare(Relation.EQ, Instruction.of(Op.CTPOP, free), Literal.of(input.type(), 1)),
                cases.getFirst().apply(agree),
                cases.getLast().apply(agree));
        Widths own = sketch.rule().instanceWidths();
        boolean suitsInstance = own.largest() <= Long.SIZE
                && new Evaluator(sketch.symbols(), own, List.of(sketch.instanceValues(sketch.symbols())))
                                .column(conditions.getFirst())[0]
                        == 1;
        return suitsInstance ? Optional.of(sketch.filled(List.of(), conditions)) : Optional.empty();
    }

    /** The end of the chain of masks through which alone the source reads a value. */
    private static Value masked(Value value, Function source) {
        List<Instruction> users = source.instructions(each -> each.operands().contains(value));
        return users.size() == 1 && MASKING.contains(users.getFirst().op()) ? masked(users.getFirst(), source) : value;
    }

    /** An {@code and} or an {@code or} with no bits or with all is one of its operands. */
    private static Value unmasked(Value value) {
        if (value instanceof Instruction mask
                && (mask.op() == Op.AND || mask.op() == Op.OR)
                && mask.operand(0) instanceof Literal bits
                && (bits.is(0) || bits.is(-1))) {
            return mask.operand(bits.is(0) == (mask.op() == Op.AND) ? 0 : 1);
        }
        return value;
    }
}
