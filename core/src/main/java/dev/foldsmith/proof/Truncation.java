package dev.foldsmith.proof;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The low bits of a sum, a product or a bitwise operation depend only on the low bits of its operands. So one proof of an
 * unconditional rule that has nothing else, and no flags, covers every narrower width.
 */
public final class Truncation {
    private static final Set<Op> LOW_TO_HIGH = EnumSet.of(Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.RET);

    private Truncation() {}

    public static boolean preserves(Rule rule) {
        return rule.conditions().isEmpty()
                && rule.pair().scalarTypes().equals(Set.of(new Type.Var("W", false)))
                && Stream.of(rule.source(), rule.target())
                        .flatMap(Function::signatureAttributes)
                        .allMatch(Attributes.NONE::equals)
                && rule.pair().instructions().stream()
                        .allMatch(each ->
                                LOW_TO_HIGH.contains(each.op()) && each.flags().isEmpty())
                && Graph.values(rule.pair().instructions()).stream()
                        .allMatch(value ->
                                value instanceof Instruction || value instanceof Variable || value instanceof Literal);
    }
}
