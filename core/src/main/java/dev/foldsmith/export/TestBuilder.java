package dev.foldsmith.export;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Folder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a fold's source at a point, with a change, and rewrites it as the C++ does. */
record TestBuilder(Fold fold, Points.Point point) {
    /** Changes a matched instruction, given the rule's own. */
    interface Change extends BinaryOperator<Instruction> {
        Change NONE = (_, same) -> same;
    }

    private Map<Value, Value> constants() {
        Map<Value, Value> constants = new HashMap<>();
        fold.rule
                .constants()
                .forEach(symbol -> constants.put(
                        symbol,
                        requireNonNull(point.constants()
                                .get(symbol.withType(point.widths().resolve(symbol.type()))))));
        return constants;
    }

    TestCase build(Change change) {
        return build(change, List.of(), fold.rule.conditions());
    }

    /**
     * @param used the instructions that get another user
     * @param conditions those among them that are facts about values get an assume
     */
    TestCase build(Change change, List<Instruction> used, List<Value> conditions) {
        Substitution.Step folding = Folder.folding(fold.rule.pair().layout());
        Substitution.Step closing =
                (original, rebuilt) -> rebuilt instanceof Instruction node && node.detail() instanceof OpenMask mask
                        ? node.withDetail(new Detail.Numbers(mask.own()))
                        : folding.apply(original, rebuilt);
        Substitution matched = new Substitution(
                constants(),
                point.widths()::resolve,
                (original, rebuilt) -> original instanceof Instruction node
                                && !node.isConstant()
                                && closing.apply(original, rebuilt) instanceof Instruction closed
                        ? change.apply(node, closed)
                        : closing.apply(original, rebuilt));
        List<Instruction> effects = new ArrayList<>();
        matched.apply(conditions.stream().filter(each -> !each.isConstant()).toList()).stream()
                .flatMap(TestBuilder::evident)
                .forEach(fact -> effects.add(Instruction.assume(fact)));
        fold.source.assumes().forEach(assume -> effects.add((Instruction) matched.apply(assume)));
        List<Value> order = matched.apply(fold.nodes);
        for (Value value : matched.apply(used)) {
            // The instructions keep their order.
            order.subList(0, order.indexOf(value)).forEach(earlier -> effects.add((Instruction) earlier));
            effects.add(Instruction.of(
                    Op.CALL,
                    Type.VOID,
                    new Detail.Names(
                            List.of("use." + value.type().toString().replaceAll("<(\\d+) x (\\w+)>", "v$1$2"))),
                    value));
        }
        Value root = matched.apply(fold.root);
        Function bare = Function.returning(matched.apply(fold.source).parameters(), effects, root);
        Function before = bare.adding(Graph.variables(bare.instructions()).stream()
                .filter(each -> !bare.variables().contains(each))
                .map(Parameter::of)
                .toList());
        UnaryOperator<Function> after = inferred -> rewritten(before, inferred, matched, closing);
        return new TestCase(
                "",
                "",
                before,
                Optional.of(after),
                Optional.of(root).filter(Instruction.class::isInstance).map(Instruction.class::cast),
                false);
    }

    /**
     * ValueTracking learns neither disjoint bits, nor the lack of an overflow, nor a bound on masked bits from an assume
     * that says just that. The mask's highest bit may settle such a bound.
     */
    private static Stream<Value> evident(Value fact) {
        if (fact instanceof Instruction test
                && test.op() == Op.ICMP
                && test.relation().less() != test.relation().greater()
                && test.operand(0) instanceof Instruction masked
                && masked.op() == Op.AND
                && masked.operand(1) instanceof Literal mask
                && !mask.is(0)) {
            Literal top =
                    Literal.of(mask.type(), BigInteger.ONE.shiftLeft(mask.bits().bitLength() - 1));
            return Stream.of(Instruction.compare(
                    Relation.EQ,
                    Instruction.of(Op.AND, masked.operand(0), top),
                    test.relation().less() ? Literal.of(mask.type(), 0) : top));
        }
        List<Variable> inputs = Graph.inputs(fact);
        List<Instruction> steps = Graph.instructions(fact);
        boolean overflow = steps.stream().anyMatch(each -> each.op().isOverflow() && !each.isConstant());
        boolean disjoint = steps.stream().anyMatch(each -> each.op() == Op.AND && inputs.containsAll(each.operands()));
        if (!overflow && !disjoint) {
            return Stream.of(fact);
        }
        return inputs.stream()
                .map(input -> disjoint && input.equals(inputs.getFirst())
                        ? Instruction.compare(
                                Relation.EQ,
                                Instruction.of(Op.AND, input, Literal.of(input.type(), 7)),
                                Literal.of(input.type(), 0))
                        : Instruction.compare(Relation.ULT, input, Literal.of(input.type(), 8)));
    }

    private Function rewritten(Function before, Function inferred, Substitution matched, Substitution.Step closing) {
        List<Instruction> written = before.withoutAssumes().instructions();
        List<Instruction> seen = inferred.withoutAssumes().instructions();
        BiPredicate<Instruction, Flag> has = (node, flag) -> {
            Instruction found = seen.get(written.indexOf((Instruction) matched.apply(node)));
            return found.has(flag) || (node.op() == Op.ADD && found.has(Flag.DISJOINT));
        };
        Map<Value, Value> known = constants();
        fold.reused.forEach((wanted, node) -> known.put(wanted, matched.apply(node)));
        List<Instruction> all = before.instructions();
        int root = all.indexOf((Instruction) matched.apply(fold.root));
        List<Value> order = new ArrayList<>(all.subList(0, root));
        for (Variable input : fold.frozen) {
            order.add(Instruction.of(Op.FREEZE, matched.apply(input)));
            known.put(input, order.getLast());
        }
        Substitution created = new Substitution(known, point.widths()::resolve, (original, rebuilt) -> {
            Value flagged = rebuilt instanceof Instruction each ? each.withAttributes(List.of()) : rebuilt;
            for (CarriedFlag carried : fold.carried) {
                if (carried.receiver() == original
                        && carried.donors().stream().allMatch(donor -> has.test(donor, carried.flag()))) {
                    flagged = ((Instruction) flagged).withFlag(carried.flag(), true);
                }
            }
            return closing.apply(original, flagged);
        });
        order.addAll(created.apply(fold.created()));
        Value result = created.apply(fold.result());
        order.addAll(Substitution.of(Map.of(all.get(root), result)).apply(all.subList(root + 1, all.size())));
        return before.withBlocks(List.of(new Block(Function.ENTRY, Graph.instructions(order))))
                .withoutDeadCode();
    }

    /** The case with one of its integer inputs converted from a float, of which nothing is known. */
    TestCase converting(Variable input, TestCase built) {
        Variable own = input.withType(point.widths().resolve(input.type()));
        Variable real = Variable.value("f", Type.FLOAT);
        Substitution converted = Substitution.of(Map.of(own, Instruction.cast(Op.FPTOSI, real, own.type())));
        UnaryOperator<Function> change = function -> converted
                .apply(function)
                .withParameters(function.parameters().stream()
                        .map(each -> each.variable().equals(own) ? Parameter.of(real) : each)
                        .toList());
        return new TestCase(
                "",
                "",
                change.apply(built.before()),
                built.after().map(after -> _ -> change.apply(after.apply(built.before()))),
                built.root().map(root -> (Instruction) converted.apply(root)),
                false);
    }

    /** Two scalar functions of one shape as the lanes of one function. */
    static Function lanes(Function first, Function second) {
        Map<Value, Instruction> twins = new HashMap<>();
        IntStream.range(0, first.instructions().size())
                .forEach(i -> twins.put(
                        first.instructions().get(i), second.instructions().get(i)));
        return new Substitution(
                        Map.of(),
                        type -> type.equals(Type.VOID) ? type : new Type.Vector(2, type),
                        (original, rebuilt) -> original instanceof Instruction node
                                ? ((Instruction) rebuilt)
                                        .withOperands(IntStream.range(
                                                        0, node.operands().size())
                                                .mapToObj(i -> node.operand(i) instanceof Literal lane
                                                        ? new Value.Aggregate(
                                                                new Type.Vector(2, lane.type()),
                                                                List.of(
                                                                        lane,
                                                                        requireNonNull(twins.get(node))
                                                                                .operand(i)))
                                                        : rebuilt.operands().get(i))
                                                .toList())
                                : original instanceof Literal ? original : rebuilt)
                .apply(first);
    }
}
