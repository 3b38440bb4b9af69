package dev.foldsmith.learn;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Says plainly which values a condition on one constant admits: {@code (C1 - 2) <s C1} is {@code C1 >s SMIN + 1}, and
 * {@code (C1 + 1) <=u 1} is {@code C1 == 0 || C1 == -1}. The two agree at some tiny widths, and are yet to be proved.
 */
public final class Bounds {
    /** Two widths tell a literal from an extreme. */
    private static final List<Integer> SIZES = List.of(5, 7);

    /** A bound further from 0 or from an extreme would wrap at the widths that a proof starts from. */
    private static final int REACH = 3;

    private static final List<Relation> RELATIONS =
            List.of(Relation.EQ, Relation.NE, Relation.ULE, Relation.ULT, Relation.SGE, Relation.SGT, Relation.SLE);

    private Bounds() {}

    /** Empty where the condition is about more, or is plain already. */
    public static Optional<Value> of(Value condition) {
        List<Variable> read = Graph.variables(condition);
        if (read.size() != 1
                || !condition.isConstant()
                || Graph.instructions(condition).size() < 2
                || !(read.getFirst().type() instanceof Type.Var type && type.isInteger())
                || !Graph.values(List.of(condition)).stream().allMatch(each -> isOf(type, each))
                || Expr.parse(condition).isEmpty()) {
            return Optional.empty();
        }
        Variable constant = read.getFirst();
        List<Evaluator> all = SIZES.stream()
                .map(bits -> new Evaluator(
                        read,
                        Widths.of(Map.of(type.name(), new Type.Int(bits))),
                        LongStream.range(0, 1L << bits)
                                .mapToObj(value -> new long[] {value})
                                .toList()))
                .toList();
        List<Value> bounds = bounds(type);
        Stream<Value> orders = bounds.stream()
                .flatMap(bound -> RELATIONS.stream().map(relation -> Instruction.compare(relation, constant, bound)));
        List<Value> admitted = bounds.stream()
                .<Value>map(bound -> Instruction.compare(Relation.EQ, constant, bound))
                .filter(test -> all.stream().allMatch(rows -> implies(rows, test, condition)))
                .toList();
        Stream<Value> listed = admitted.size() == 2
                ? Stream.of(Instruction.of(Op.OR, admitted.getFirst(), admitted.getLast()))
                : Stream.empty();
        return Stream.concat(orders, listed)
                .filter(plain -> all.stream()
                        .allMatch(rows -> implies(rows, plain, condition) && implies(rows, condition, plain)))
                .findFirst()
                .filter(plain -> !Infix.print(plain).equals(Infix.print(condition)));
    }

    private static boolean isOf(Type type, Value value) {
        return (value.type().equals(type) || value.type().equals(Type.BOOL))
                && (!(value instanceof Value.Sized sized) || sized.of().equals(type));
    }

    private static List<Value> bounds(Type type) {
        Value least = new Value.Sized(Value.Sized.Kind.SMIN, type, type);
        Value most = new Value.Sized(Value.Sized.Kind.SMAX, type, type);
        List<Value> bounds = new ArrayList<>(List.of(Literal.of(type, 0), least, most));
        for (int step = 1; step <= REACH; step++) {
            bounds.addAll(List.of(
                    Literal.of(type, step),
                    Literal.of(type, -step),
                    Instruction.of(Op.ADD, least, Literal.of(type, step)),
                    Instruction.of(Op.ADD, most, Literal.of(type, -step))));
        }
        return bounds;
    }

    private static boolean implies(Evaluator rows, Value one, Value other) {
        long[] given = rows.column(one);
        long[] claimed = rows.column(other);
        return IntStream.range(0, given.length).allMatch(row -> given[row] != 1 || claimed[row] == 1);
    }
}
