package dev.foldsmith.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.analysis.Analysis;
import dev.foldsmith.ir.Assumptions;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.verify.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * States an implication as a refinement: a source that returns true unless a rule's source is poison or undefined, and
 * a target that returns the goals. The goals read their own copy of the inputs, because an analysis knows only the
 * given conditions of a value, and not that the source is defined for it.
 */
final class Obligation {
    private static final String COPY = "known.";

    private Obligation() {}

    /** The inputs are the values that the goals are facts about: a fact also holds where its value is poison. */
    static Claim of(Pair specific, List<Value> given, List<Value> inputs, List<Value> goals) {
        Function source = withoutWrites(specific.source());
        Map<Variable, Parameter> parameters = new LinkedHashMap<>();
        specific.source().parameters().forEach(parameter -> parameters.put(parameter.variable(), parameter));
        List<Value> conditions = new ArrayList<>(given.stream()
                .filter(condition -> Graph.instructions(condition).stream()
                        .allMatch(each -> each.op().isPure()))
                .toList());
        Substitution copy = Substitution.each((original, rebuilt) -> {
            boolean opaque = original instanceof Instruction each
                    ? !each.op().isPure() || Analysis.mayTrap(each)
                    : original instanceof Variable;
            if (original.isConstant() || !opaque) {
                return rebuilt;
            }
            Variable fresh = Variable.value(COPY + parameters.size(), original.type());
            Attributes promised = original instanceof Instruction each
                    ? each.resultAttributes()
                    : requireNonNull(parameters.get(original)).attributes();
            Attributes kept = new Attributes(
                    true, promised.range(), promised.excludedClasses(), promised.nonnull(), 1, 0, List.of());
            parameters.put(fresh, new Parameter(fresh, kept));
            return fresh;
        });
        Value goal = Assumptions.all(copy.apply(goals));
        if (!goal.isConstant()) {
            conditions.addAll(copy.apply(
                    given.stream().filter(condition -> !condition.isConstant()).toList()));
            copy.apply(inputs).stream()
                    .filter(input -> input instanceof Instruction)
                    .map(Obligation::trueUnlessPoison)
                    .filter(test -> test.type().equals(Type.BOOL))
                    .forEach(conditions::add);
        }
        Type type = isComparable(source.returnType()) ? source.returnType().withScalar(Type.BOOL) : Type.BOOL;
        Function returning = Substitution.each((_, rebuilt) -> rebuilt instanceof Instruction ret && ret.op() == Op.RET
                        ? ret.withOperands(
                                List.of(ret.operands().isEmpty() ? Literal.TRUE : trueUnlessPoison(ret.operand(0))))
                        : rebuilt)
                .apply(source);
        Value result = Instruction.of(
                Op.SELECT, goal, Value.Aggregate.splat(type, Literal.TRUE), Value.Aggregate.splat(type, Literal.FALSE));
        List<Parameter> all = List.copyOf(parameters.values());

        return new Claim(
                new Pair(
                        new Function(all, type, Attributes.NONE, returning.blocks()),
                        Function.returning(Parameter.withoutAttributes(all), List.of(), result),
                        specific.layout()),
                conditions);
    }

    /** The target writes nothing, so the source must not. */
    private static Function withoutWrites(Function source) {
        Function reading = source.keeping(effect -> !effect.op().writesMemory());
        return reading.writesMemory() || reading.has(Op.ALLOCA) || (source.writesMemory() && reading.has(Op.LOAD))
                ? Function.returning(source.parameters(), List.of(), Literal.TRUE)
                : reading;
    }

    private static boolean isComparable(Type type) {
        return type.scalar().isNumber() || type.scalar().equals(Type.PTR);
    }

    private static Value trueUnlessPoison(Value value) {
        return isComparable(value.type())
                ? Instruction.compare(value.type().scalar().isFloat() ? Relation.FUEQ : Relation.EQ, value, value)
                : Literal.TRUE;
    }

    /** The symbolic constants of a counterexample, as the end of a sentence. */
    static String describe(Verdict refutation, Function source) {
        String constants = source.variables().stream()
                .filter(Variable::constant)
                .flatMap(constant -> refutation.counterexample().flatMap(example -> example.valueOf(constant)).stream()
                        .map(value -> constant.name() + " = " + Infix.print(value)))
                .collect(joining(", "));
        return constants.isEmpty() ? "" : " where the other rule has " + constants;
    }
}
