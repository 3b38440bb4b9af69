package dev.foldsmith.discover;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Numbering;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Folder;
import java.util.ArrayList;
import java.util.List;

/** The source that a target must refine: straight-line arithmetic on scalars of at most 64 bits. */
final class Specification {
    private static final int MAX_INSTRUCTIONS = 200;

    private final Function source;
    private final Layout layout;
    private final Value program;
    private final Estimate estimate;

    Specification(Function given, Layout layout, CostOptions.Policy policy) {
        this.source = OtherUsers.removedFrom(given);
        this.layout = layout;
        Pair pair = new Pair(source, source, layout);
        if (!isArithmetic(pair)) {
            throw Refusal.unsupported(0, "discovery for anything but one block of arithmetic on scalars");
        } else if (pair.scalarTypes().stream().anyMatch(type -> Examples.width(type) > Long.SIZE)) {
            throw Refusal.unsupported(0, "discovery for integers of more than 64 bits");
        } else if (source.size() > MAX_INSTRUCTIONS) {
            throw Refusal.unsupported(0, "discovery for more than " + MAX_INSTRUCTIONS + " instructions");
        }
        Substitution.Step folding = Folder.folding(layout);
        Numbering numbering = new Numbering();
        List<Value> roots = new ArrayList<>(OtherUsers.sharedIn(given));
        roots.add(source.result().orElseThrow());
        List<Value> folded = Substitution.each((original, value) -> folding.apply(original, component(value)))
                .apply(roots);
        List<Value> graphs = Substitution.ofInstructions(each -> numbering.number(each, ""))
                .apply(Substitution.constantsRight().apply(folded));
        this.program = graphs.removeLast();
        this.estimate = new Estimate(policy == CostOptions.Policy.IR, List.copyOf(Graph.instructions(graphs)));
    }

    /** Whether both sides are one block that computes a scalar from scalars. Pointers must have 64 bits. */
    static boolean isArithmetic(Pair pair) {
        return pair.domain() != Pair.Domain.BRANCH
                && pair.domain() != Pair.Domain.VECTOR
                && pair.source().result().isPresent()
                && pair.source().returnType().members().isEmpty()
                && !pair.has(each -> each.op().readsMemory() || each.op().writesMemory() || each.op() == Op.ALLOCA)
                && Graph.all(Value.Global.class, pair.instructions()).isEmpty()
                && (!pair.scalarTypes().contains(Type.PTR) || pair.layout().pointerBits() == Long.SIZE);
    }

    Function source() {
        return source;
    }

    Layout layout() {
        return layout;
    }

    /** The source's result as a graph of operators: constants folded, repeats shared, and no freeze or struct member. */
    Value program() {
        return program;
    }

    Estimate estimate() {
        return estimate;
    }

    boolean hasIntegersOnly() {
        return new Pair(source, source, layout).domain() == Pair.Domain.INTEGER;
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
                        || (instruction.op() == Op.SELECT
                                && !value.type().members().isEmpty()))) {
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
