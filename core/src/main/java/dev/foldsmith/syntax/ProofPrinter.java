package dev.foldsmith.syntax;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints a claim as plain LLVM IR for alive-tv: constants as noundef parameters, and conditions as assumes. */
public final class ProofPrinter {
    private ProofPrinter() {}

    /** The whole claim. A value with a fact about it has a flag that makes it poison, which excuses the fact. */
    public static String print(Claim claim) {
        Map<Value, Value> replaced = new LinkedHashMap<>();
        Map<Variable, Variable> flags = new LinkedHashMap<>();
        List<Value> conditions = new ArrayList<>();
        for (Value condition : claim.conditions()) {
            Value excused = condition;
            for (Variable input : Graph.inputs(condition)) {
                Variable flag = flags.computeIfAbsent(input, _ -> Variable.symbol(input.name() + ".poison", Type.BOOL));
                replaced.computeIfAbsent(
                        input, _ -> Instruction.of(Op.SELECT, flag, new Value.Poison(input.type()), input));
                excused = Instruction.of(Op.SELECT, flag, Literal.TRUE, excused);
            }
            conditions.add(excused);
        }
        Pair pair = claim.pair().map(function -> {
            List<Parameter> parameters = new ArrayList<>(function.parameters());
            flags.values().forEach(flag -> parameters.add(Parameter.of(flag)));
            Function ready = function.prepend(Graph.instructions(replaced.values()));
            Map<Value, Value> all = new HashMap<>(replaced);
            replaced.values().forEach(select -> all.put(select, select));
            return Substitution.of(all).apply(ready).withParameters(parameters);
        });
        return readable(new Claim(pair, conditions));
    }

    /**
     * The claim as the InstCombine guide writes proofs. An assume also makes the values that it reads non-poison, and an
     * open mask is the instance's.
     */
    public static String readable(Claim claim) {
        Pair pair = claim.pair();
        for (Instruction instruction : pair.instructions()) {
            for (int i = 0; i < instruction.operands().size(); i++) {
                if (instruction.isImmediate(i) && !(instruction.operand(i) instanceof Literal)) {
                    throw Refusal.unsupported(
                            0, "a symbolic size or case of " + instruction.op().keyword() + " in plain IR");
                }
            }
        }
        Function source = pair.source()
                .prepend(claim.conditions().stream().map(Instruction::assume).toList());
        return Printer.print(
                pair.withSource(source).map(OpenMask.asInInstance()::apply).map(ProofPrinter::plain));
    }

    private static Function plain(Function function) {
        List<Parameter> parameters = function.parameters().stream()
                .map(each -> each.variable().constant() ? new Parameter(each.variable(), Attributes.NOUNDEF) : each)
                .toList();
        return Substitution.each((_, value) -> switch (value) {
                    case Variable variable -> Variable.value(variable.name(), variable.type());
                    case Value.Aggregate aggregate -> built(aggregate);
                    case Instruction instruction -> instruction.keeping(Annotation::isPremise);
                    default -> value;
                })
                .apply(function.withParameters(parameters));
    }

    /** A vector of parameters is built lane by lane. */
    private static Value built(Value.Aggregate aggregate) {
        if (Graph.variables(aggregate).isEmpty()
                && Graph.instructions(aggregate).isEmpty()) {
            return aggregate;
        }
        Type type = aggregate.type();
        Value vector = new Value.Poison(type);
        for (int lane = 0; lane < aggregate.elements().size(); lane++) {
            Value element = aggregate.elements().get(lane);
            vector = type instanceof Type.Vector
                    ? Instruction.of(Op.INSERTELEMENT, type, Detail.NONE, vector, element, Literal.of(Type.I64, lane))
                    : Instruction.of(Op.INSERTVALUE, type, Detail.of(lane), vector, element);
        }
        return vector;
    }
}
