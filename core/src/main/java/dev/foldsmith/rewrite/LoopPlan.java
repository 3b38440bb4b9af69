package dev.foldsmith.rewrite;

import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.HostLoop;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.loop.LoopPair;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a rule with a loop fires. A compiler rotates a loop and changes its counters, so the host's seldom looks like the rule's. It
 * need only have the rule's operations. The target then takes the host's types, values and literals in each way, and the first
 * that agrees with some runs is proved against the host's own loop.
 */
public final class LoopPlan {
    /** Ways to give the target its operands, for one cut. */
    private static final int MAX_BINDINGS = 400;

    /** So many runs leave few wrong targets for the verifier. */
    private static final int EXAMPLES = 24;

    final Rule rule;
    private final Verifier verifier;
    private final Set<Op> operations;
    private final List<Variable> operands;

    /** A cut, and a proved target over its parameters. */
    record Firing(HostLoop loop, HostLoop.Cut cut, Function target) {
        void write(HostFunction function) {
            Map<Value, Value> values = new HashMap<>();
            IntStream.range(0, cut.inputs().size())
                    .forEach(i ->
                            values.put(target.variables().get(i), cut.inputs().get(i)));
            List<HostFunction.Line> lines = new ArrayList<>();
            for (Instruction each : target.instructions(instruction -> instruction.op() != Op.RET)) {
                String name = function.freshName();
                lines.add(new HostFunction.Line(
                        name,
                        each.withOperands(each.operands().stream()
                                .map(operand -> values.getOrDefault(operand, operand))
                                .toList()),
                        null));
                values.put(each, Variable.value(name, each.type()));
            }
            Value result = target.result().orElseThrow();
            loop.replace(cut, lines, values.getOrDefault(result, result));
        }
    }

    LoopPlan(Rule rule, Verifier verifier) {
        this.rule = rule;
        this.verifier = verifier;
        this.operations = kinds(Graph.instructions(rule.source().instructions(each -> each.op() == Op.CARRY)));
        this.operands = Graph.variables(rule.target().result().stream().toList());
    }

    /** Why a pair with a loop cannot be a rule. Empty where it can, or has no loop. */
    public static Optional<String> obstacle(Pair pair) {
        if (!pair.hasLoop()) {
            return Optional.empty();
        } else if (pair.target().result().isEmpty()) {
            return Optional.of("a rule replaces a loop by one block that returns a value, and this target is none");
        }
        boolean arithmetic = pair.scalarTypes().stream().allMatch(Type::isInteger)
                && !pair.has(each ->
                        each.op().writesMemory() || !each.type().members().isEmpty());
        return arithmetic
                ? Optional.empty()
                : Optional.of("a rule replaces only a loop of arithmetic on scalar integers");
    }

    /** InstCombine turns each of these into another of its group, and a loop's tests and casts change with its form. */
    private static Set<Op> kinds(List<Instruction> instructions) {
        return instructions.stream()
                .filter(each ->
                        each.op().form() != Op.Form.SPECIAL && each.op().form() != Op.Form.CAST && !each.isConstant())
                .map(each -> switch (each.op()) {
                    case SUB, OR -> Op.ADD;
                    case MUL, FSHL -> Op.SHL;
                    case UDIV -> Op.LSHR;
                    case UREM -> Op.AND;
                    default -> each.op();
                })
                .collect(Collectors.toSet());
    }

    boolean resembles(HostLoop loop) {
        return obstacle(rule.pair()).isEmpty() && kinds(loop.instructions()).containsAll(operations);
    }

    Optional<Firing> at(HostLoop loop, HostFunction function) {
        return !resembles(loop) || function.has("blockaddress")
                ? Optional.empty()
                : loop.cuts()
                        .flatMap(cut -> target(cut.function()).map(target -> new Firing(loop, cut, target)).stream())
                        .findFirst();
    }

    private Optional<Function> target(Function source) {
        List<LoopPair.Example> examples = LoopPair.alone(source, Layout.DEFAULT).examples().stream()
                .limit(EXAMPLES)
                .toList();
        List<Value> literals = List.copyOf(Graph.all(Literal.class, source.instructions()));
        List<Value> any =
                Stream.concat(source.variables().stream(), literals.stream()).toList();
        List<List<Value>> bindings = List.of(List.of());
        for (Variable operand : operands) {
            bindings = bindings.stream()
                    .flatMap(bound -> (operand.constant() ? literals : any)
                            .stream()
                                    .map(value -> Stream.concat(bound.stream(), Stream.of(value))
                                            .toList()))
                    .limit(MAX_BINDINGS)
                    .toList();
        }
        return bindings.stream()
                .flatMap(bound -> instance(bound, source.returnType()).stream())
                .filter(result ->
                        !examples.isEmpty() && examples.stream().allMatch(example -> gives(result, source, example)))
                .map(result ->
                        new Pair(source, Function.returning(source.parameters(), List.of(), result), Layout.DEFAULT))
                .filter(pair ->
                        verifier.verify(Claim.of(pair), Effort.REWRITE, false).holds())
                .findFirst()
                .map(Freezes::insert);
    }

    /** The target's value with these operands, cast to the type that is wanted. A width that nothing binds stays the instance's. */
    private Optional<Value> instance(List<Value> bound, Type wanted) {
        Map<Type, Type> types = new HashMap<>();
        Map<Value, Value> values = new HashMap<>();
        for (int i = 0; i < operands.size(); i++) {
            Type own = operands.get(i).type();
            Type given = bound.get(i).type();
            if (!(own instanceof Type.Var ? types.computeIfAbsent(own, _ -> given) : own).equals(given)) {
                return Optional.empty();
            }
            values.put(operands.get(i), bound.get(i));
        }
        types.putIfAbsent(rule.target().returnType(), wanted);
        Widths widths = rule.instanceWidths();
        for (Type.Var variable : widths.variables()) {
            widths = widths.with(variable.name(), types.getOrDefault(variable, widths.resolve(variable)));
        }
        Widths chosen = widths;
        Value result = new Substitution(values, widths::resolve, (_, value) -> simplified(value))
                .apply(rule.target().result().orElseThrow());
        Value cast = resized(result, wanted, Op.ZEXT);
        return Optional.of(cast)
                .filter(_ -> rule.widthConditions().stream().allMatch(condition -> condition.holds(chosen))
                        && Graph.instructions(cast).stream().allMatch(Typing::holds));
    }

    /** Literals are folded, a cast suits the types that it meets, and adding zero goes. */
    private static Value simplified(Value value) {
        if (!(value instanceof Instruction each)) {
            return value;
        } else if (each.op().form() == Op.Form.CAST && !Typing.holds(each)) {
            return resized(each.operand(0), each.type(), each.op() == Op.SEXT ? Op.SEXT : Op.ZEXT);
        } else if ((each.op() == Op.ADD || each.op() == Op.XOR)
                && each.operand(1) instanceof Literal zero
                && zero.is(0)) {
            return each.operand(0);
        }
        return Typing.holds(each) ? Folder.value(each, Layout.DEFAULT).orElse(each.withAttributes(List.of())) : each;
    }

    private static Value resized(Value value, Type type, Op extension) {
        return value.type().equals(type)
                ? value
                : Instruction.cast(type.bits() < value.type().bits() ? Op.TRUNC : extension, value, type);
    }

    private static boolean gives(Value result, Function source, LoopPair.Example example) {
        Map<Value, Value> inputs = new HashMap<>();
        source.variables()
                .forEach(input -> inputs.put(
                        input, Literal.of(input.type(), example.inputs().get(inputs.size()))));
        return Folder.value(Substitution.of(inputs).apply(result), Layout.DEFAULT)
                .equals(Optional.of(Literal.of(result.type(), example.result())));
    }

    /** As {@link Explainer} does for other rules. */
    Explanation explain(HostFunction function, Predicate<Statement> roots) {
        List<Integer> lines = new ArrayList<>();
        List<Integer> near = new ArrayList<>();
        HostLoop.forEach(function, loop -> {
            at(loop, function)
                    .map(firing -> firing.cut().root())
                    .filter(root -> roots.test(root) || roots.test(loop.output()))
                    .ifPresent(root -> lines.add(root.line));
            if (resembles(loop) && roots.test(loop.output())) {
                near.add(loop.output().line);
            }
        });
        if (!lines.isEmpty()) {
            return new Explanation.Fires(lines.stream().sorted().toList());
        }
        return near.isEmpty()
                ? new Explanation.Fails(
                        new Step.Bind(),
                        0,
                        obstacle(rule.pair())
                                .orElse(
                                        "there is no small loop without effects that has the rule's operations and leaves one value"),
                        -1)
                : new Explanation.Fails(
                        new Step.Bind(),
                        near.getFirst(),
                        "the loop has the rule's operations, but is not proved to give its target",
                        1);
    }
}
