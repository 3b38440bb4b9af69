package dev.foldsmith.semantics;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Evaluates arithmetic on literals. Where an operation may choose, as with a NaN's payload, it takes the usual result. */
public final class Folder {
    private Folder() {}

    /** A literal or an aggregate of literals. It is empty where the value is poison, undefined or not constant. */
    public static Optional<Value> value(Value expression, Layout layout) {
        if (expression instanceof Literal) {
            return Optional.of(expression);
        } else if (!expression.isConstant()) {
            return Optional.empty();
        }
        Environment environment = new Environment(layout);
        Lowering lowering =
                new Lowering(environment, site -> environment.terms().constant(site.width(), 0), false);
        try {
            List<Lane> lanes = lowering.lanes(expression);
            boolean known = lowering.undefined().isZeroConstant()
                    && lowering.doubts.isEmpty()
                    && lanes.stream()
                            .allMatch(lane ->
                                    lane.bits().isConstant() && lane.poison().isZeroConstant());
            return known ? Optional.of(assemble(expression.type(), lanes.iterator())) : Optional.empty();
        } catch (Refusal _) {
            return Optional.empty();
        }
    }

    private static Value assemble(Type type, Iterator<Lane> lanes) {
        if (type.leaves().equals(List.of(type))) {
            return Literal.ofBits(type, lanes.next().bits().value());
        }
        return new Value.Aggregate(
                type,
                type.members().stream().map(member -> assemble(member, lanes)).toList());
    }

    /** Replaces each instruction on literals by its value, where it has one. */
    public static Substitution.Step folding(Layout layout) {
        return (_, rebuilt) -> rebuilt instanceof Instruction && rebuilt.isConstant()
                ? value(rebuilt, layout).orElse(rebuilt)
                : rebuilt;
    }

    /** The function with its arithmetic on literals folded. */
    public static Function function(Function function, Layout layout) {
        return Substitution.each(folding(layout)).apply(function);
    }
}
