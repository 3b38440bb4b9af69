package dev.foldsmith.ir;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A source and a target function over the same variables. */
public record Pair(Function source, Function target, Layout layout) {
    public Pair map(UnaryOperator<Function> change) {
        return new Pair(change.apply(source), change.apply(target), layout);
    }

    public Pair withSource(Function other) {
        return new Pair(other, target, layout);
    }

    public Pair withTarget(Function other) {
        return new Pair(source, other, layout);
    }

    public Pair withLayout(Layout other) {
        return new Pair(source, target, other);
    }

    public List<Instruction> instructions() {
        return Stream.concat(source.instructions().stream(), target.instructions().stream())
                .toList();
    }

    /** The attributes of both functions' results, parameters and instructions. */
    public Stream<Attributes> attributes() {
        return Stream.of(source, target)
                .flatMap(function -> Stream.concat(
                        function.signatureAttributes(),
                        function.instructions().stream().flatMap(instruction -> instruction.attributes().stream())));
    }

    public boolean has(Predicate<Instruction> test) {
        return source.has(test) || target.has(test);
    }

    public boolean has(Op op) {
        return source.has(op) || target.has(op);
    }

    public boolean hasLoop() {
        return source.hasLoop() || target.hasLoop();
    }

    /** Every scalar type that a value in either function has, in order of appearance. */
    public Set<Type> scalarTypes() {
        Set<Type> types = new LinkedHashSet<>();
        source.variables().forEach(variable -> types.addAll(variable.type().leaves()));
        for (Instruction instruction : instructions()) {
            for (int i = 0; i < instruction.operands().size(); i++) {
                if (!instruction.isSizeOperand(i)) {
                    types.addAll(instruction.operand(i).type().leaves());
                }
            }
            types.addAll(instruction.type().leaves());
        }
        return types;
    }

    /** Whether an integer that does not fill its bytes shares memory with another type, for which LLVM gives no meaning. */
    public boolean punsPartialBytes() {
        List<Type> accessed = instructions().stream()
                .filter(each -> each.readsMemory() || (each.op().writesMemory() && each.op() != Op.CALL))
                .map(each -> each.op() == Op.LOAD
                        ? each.type()
                        : each.op() == Op.STORE ? each.operand(0).type() : Type.I8)
                .distinct()
                .toList();
        return accessed.size() > 1
                && accessed.stream()
                        .anyMatch(type -> type instanceof Type.Int(int width) && width % 8 != 0 && width > 1);
    }

    /** Whether an object may lie at address zero. */
    public boolean isNullValid() {
        return source.returnAttributes().others().contains(Annotation.NULL_IS_VALID)
                || target.returnAttributes().others().contains(Annotation.NULL_IS_VALID);
    }

    public Domain domain() {
        return domains().getFirst();
    }

    /** Every domain that the pair uses, in their order. It is of integers only where it uses no other. */
    public List<Domain> domains() {
        Set<Type> types = scalarTypes();
        List<Domain> used = Stream.of(Domain.values())
                .filter(domain -> switch (domain) {
                    case BRANCH -> source.blocks().size() > 1 || target.blocks().size() > 1;
                    case VECTOR ->
                        Graph.values(instructions()).stream().anyMatch(value -> value.type() instanceof Type.Vector);
                    case FLOAT -> types.stream().anyMatch(Type::isFloat);
                    case MEMORY -> types.contains(Type.PTR) || source.has(Op.CALL);
                    case INTEGER -> false;
                })
                .toList();
        return used.isEmpty() ? List.of(Domain.INTEGER) : used;
    }

    /** The first of these that a pair uses at all. */
    public enum Domain {
        BRANCH,
        VECTOR,
        FLOAT,
        MEMORY,
        INTEGER
    }
}
