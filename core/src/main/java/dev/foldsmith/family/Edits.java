package dev.foldsmith.family;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The expressions that differ from a target in a few places: an operation, a predicate, an operand, or a constant by one. */
final class Edits {
    /** A large target has many thousands of double edits, and evaluating those costs more than its proof. */
    private static final int MAX_VARIANTS = 1500;

    private final List<Variable> variables;
    private final Map<Value, List<List<Value>>> known = new HashMap<>();

    Edits(List<Variable> variables) {
        this.variables = variables;
    }

    /** Those with exactly so many edits. */
    List<Value> of(Value value, int edits) {
        List<List<Value>> levels = known.computeIfAbsent(value, _ -> new ArrayList<>(List.of(List.of(value))));
        while (levels.size() <= edits) {
            levels.add(level(value, levels.size()).limit(MAX_VARIANTS).toList());
        }
        return levels.get(edits);
    }

    private Stream<Value> level(Value value, int edits) {
        if (value.isConstant()) {
            return Stream.concat(
                    inside(value, edits), inside(value, edits - 1).flatMap(each -> neighbours(each, edits == 1)));
        } else if (value instanceof Instruction node) {
            return withEdits(node, edits, this::of);
        }
        return edits == 1 ? Stream.concat(others(value), Logic.negation(value).stream()) : Stream.empty();
    }

    /** Within a constant expression only operations change. */
    private Stream<Value> inside(Value constant, int edits) {
        if (edits == 0) {
            return Stream.of(constant);
        }
        return constant instanceof Instruction node
                ? withEdits(
                        node, edits, (operand, count) -> inside(operand, count).toList())
                : Stream.empty();
    }

    private static Stream<Value> withEdits(Instruction node, int edits, BiFunction<Value, Integer, List<Value>> below) {
        return Stream.concat(
                operands(node.operands(), edits - 1, below).stream().flatMap(in -> alternatives(node.withOperands(in))),
                operands(node.operands(), edits, below).stream().map(node::withOperands));
    }

    /** Each way to share so many edits among the operands. */
    private static List<List<Value>> operands(
            List<Value> operands, int edits, BiFunction<Value, Integer, List<Value>> below) {
        if (edits == 0 || operands.isEmpty()) {
            return edits == 0 ? List.of(operands) : List.of();
        }
        List<List<Value>> all = new ArrayList<>();
        for (int here = 0; here <= edits; here++) {
            for (List<Value> rest : operands(operands.subList(1, operands.size()), edits - here, below)) {
                for (Value first : below.apply(operands.getFirst(), here)) {
                    List<Value> joined = new ArrayList<>(rest);
                    joined.addFirst(first);
                    all.add(joined);
                }
            }
        }
        return all;
    }

    private static Stream<Value> alternatives(Instruction node) {
        List<Value> others = new ArrayList<>();
        List<Value> in = node.operands();
        in.stream().filter(operand -> operand.type().equals(node.type())).forEach(others::add);
        Opcodes.siblings(node.op()).forEach(op -> others.add(Opcodes.as(op, node)));
        Logic.of(node)
                .ifPresent(both -> Stream.of(
                                both.dual(), both.otherForm(), both.otherForm().commuted())
                        .forEach(other -> others.add(other.value())));
        if (node.detail() instanceof Relation relation) {
            Arrays.stream(Relation.values())
                    .filter(other -> other != relation
                            && other.isFloat() == relation.isFloat()
                            && other != Relation.FTRUE
                            && other != Relation.FFALSE)
                    .forEach(other -> others.add(node.withDetail(other)));
        } else if (node.op() == Op.SELECT) {
            others.add(node.withOperands(List.of(in.get(0), in.get(2), in.get(1))));
        } else if (in.size() == 2
                && !node.op().isCommutative()
                && in.get(0).type().equals(in.get(1).type())) {
            others.add(node.withOperands(in.reversed()));
        }
        return others.stream();
    }

    private Stream<Value> neighbours(Value constant, boolean unedited) {
        Type type = constant.type();
        Stream<Value> replacements = unedited ? others(constant) : Stream.empty();
        if (!type.isInteger()) {
            return replacements;
        }
        Stream<Value> numbers =
                unedited ? Stream.of(0, -1, 1).map(number -> Logic.number(type, number)) : Stream.empty();
        Stream<Value> near = Logic.isTruth(constant)
                ? Stream.empty()
                : constant instanceof Literal literal
                        ? Stream.of(Offsets.plus(literal, 1), Offsets.plus(literal, -1))
                        : Stream.of(
                                Offsets.plus(constant, 1),
                                Offsets.plus(constant, -1),
                                Instruction.of(Op.SUB, Literal.of(type, 0), constant),
                                Instruction.not(constant));
        return Stream.of(numbers, replacements, near)
                .flatMap(each -> each)
                .filter(other -> !other.equals(constant))
                .distinct();
    }

    private Stream<Value> others(Value value) {
        return variables.stream()
                .filter(other -> other.type().equals(value.type())
                        && other.constant() == value.isConstant()
                        && !other.equals(value))
                .map(Value.class::cast);
    }
}
