package dev.foldsmith.discover;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Numbering;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Folder;
import java.util.List;

/** The source that a target must refine: straight-line code on integers of at most 64 bits. */
record Specification(Function source, Layout layout) {
    private static final int MAX_INSTRUCTIONS = 200;

    Specification {
        Pair pair = new Pair(source, source, layout);
        if (pair.domain() != Pair.Domain.INTEGER
                || source.result().isEmpty()
                || !source.returnType().isInteger()) {
            throw Refusal.unsupported(
                    0, "discovery for anything but one block of integer code that returns an integer");
        } else if (pair.scalarTypes().stream().anyMatch(type -> type.bits() > Long.SIZE)) {
            throw Refusal.unsupported(0, "discovery for integers of more than 64 bits");
        } else if (source.size() > MAX_INSTRUCTIONS) {
            throw Refusal.unsupported(0, "discovery for more than " + MAX_INSTRUCTIONS + " instructions");
        }
    }

    /** The source's result as a graph of operators: constants folded, repeats shared, and no freeze or struct member. */
    Value program() {
        Substitution.Step folding = Folder.folding(layout);
        Value result = Substitution.each((original, value) -> folding.apply(original, component(value)))
                .apply(source.result().orElseThrow());
        return shared(result);
    }

    private static Value component(Value value) {
        if (value instanceof Instruction instruction && instruction.op() == Op.FREEZE) {
            return instruction.operand(0);
        } else if (value instanceof Instruction member
                && member.op() == Op.EXTRACTVALUE
                && member.operand(0) instanceof Instruction checked
                && checked.op().isOverflow()) {

            return member.numbers().getFirst() == 0
                    ? Instruction.of(checked.op().base(), checked.operand(0), checked.operand(1))
                    : value;
        } else if (value instanceof Instruction instruction
                && (instruction.op() == Op.INSERTVALUE
                        || instruction.op() == Op.EXTRACTVALUE
                        || (instruction.op() == Op.SELECT && !value.type().isInteger()))) {
            throw Refusal.unsupported(0, "discovery for aggregates");
        }
        return value instanceof Value.Undef || value instanceof Value.Poison ? Literal.of(value.type(), 0) : value;
    }

    /** The same graph, in which no two instructions compute the same in the same way. */
    static Value shared(Value program) {
        return new Numbering().share(Substitution.constantsRight().apply(program));
    }

    /** The source, and a target that returns the value. */
    Pair pair(Value result) {
        Function target = Function.returning(source.parameters(), List.of(), result);
        return new Pair(source, target.withReturnAttributes(source.returnAttributes()), layout);
    }
}
