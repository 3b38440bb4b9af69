package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns a claim about inputs that may be undef into one about inputs that are not. An undef input is a set of values,
 * and each read picks one. So each read by the target becomes an input of its own, and each read by the source a choice
 * among those. A value that must be well defined is computed twice, and the two must agree.
 */
public final class UndefExpansion {
    private static final int MAX_READS = 12;

    private final Map<Variable, List<Variable>> copies = new LinkedHashMap<>();
    private final Map<Value, Value> frozen = new HashMap<>();
    private final List<Instruction> effects = new ArrayList<>();
    private final Set<Instruction> chosen = new HashSet<>();
    private final boolean payloadsShow;
    private final boolean inOrder;
    private final Map<Variable, Integer> taken = new HashMap<>();
    private int reads;
    private boolean expressible = true;

    private UndefExpansion(Function source, boolean inOrder) {
        this.inOrder = inOrder;
        payloadsShow = !source.returnType().scalar().equals(Type.BOOL)
                || Stream.of(Op.BITCAST, Op.IS_FPCLASS, Op.COPYSIGN).anyMatch(source::has);
    }

    /** The claim that implies this one with undef, where the pair is simple enough. */
    public static Optional<Claim> of(Claim claim) {
        return claim.pair().source().has(Op.FREEZE) ? Freezes.sharingChoices(claim) : of(claim, false);
    }

    /** A stronger claim that leaves the solver no choice to find: the source's reads of an input take the target's, in their order. */
    static Optional<Claim> inOrder(Claim claim) {
        return claim.pair().source().has(Op.FREEZE) ? Optional.empty() : of(claim, true);
    }

    private static Optional<Claim> of(Claim claim, boolean inOrder) {
        Pair pair = claim.pair();
        boolean plain = pair.source().result().isPresent()
                && pair.target().result().isPresent()
                && pair.instructions().stream()
                        .allMatch(each -> each.op().isPure()
                                || each.op() == Op.FREEZE
                                || each.op() == Op.ASSUME
                                || each.op() == Op.RET)
                && pair.target().instructions().size()
                        == pair.target().withoutDeadCode().instructions().size()
                && !pair.target().has(Op.SHUFFLEVECTOR);
        return plain ? new UndefExpansion(pair.source(), inOrder).expand(claim) : Optional.empty();
    }

    private Optional<Claim> expand(Claim claim) {
        Freezes.exposed(claim.pair()).forEach(input -> copies.put((Variable) input, new ArrayList<>()));
        Function target = function(claim.pair().target(), true);
        Function source = function(claim.pair().source(), false);
        List<Value> conditions = new ArrayList<>(claim.conditions());
        copies.forEach((input, all) -> all.stream()
                .skip(1)
                .forEach(copy -> claim.conditions().stream()
                        .filter(condition -> Graph.inputs(condition).contains(input))
                        .forEach(condition -> conditions.add(
                                Substitution.of(Map.of(input, copy)).apply(condition)))));
        return expressible
                ? Optional.of(new Claim(new Pair(source, target, claim.pair().layout()), conditions))
                : Optional.empty();
    }

    private Function function(Function function, boolean target) {
        effects.clear();
        reads = 0;
        for (Instruction instruction : function.instructions()) {
            if (instruction.op() == Op.ASSUME) {
                effects.add((Instruction) read(instruction, target));
            }
            for (int i = 0; i < instruction.operands().size(); i++) {
                if (instruction.op() != Op.ASSUME && Freezes.isStrict(function, instruction, i)) {
                    requireDefined(
                            instruction.resultAttributes().noundef() ? instruction : instruction.operand(i), target);
                }
            }
        }
        Value result = read(function.result().orElseThrow(), target);
        List<Parameter> parameters = new ArrayList<>();
        for (Parameter parameter : function.parameters()) {
            expressible &= !(target && parameter.attributes().noundef() && copies.containsKey(parameter.variable()));
            parameters.add(parameter);
            copies.getOrDefault(parameter.variable(), List.of()).stream()
                    .skip(1)
                    .forEach(copy -> parameters.add(new Parameter(copy, parameter.attributes())));
        }
        return Function.returning(parameters, effects, result).withReturnAttributes(function.returnAttributes());
    }

    private void requireDefined(Value value, boolean target) {
        if (value.type().isInteger()) {
            effects.add(Instruction.assume(Instruction.compare(Relation.EQ, read(value, target), read(value, target))));
        } else {
            expressible &= !target;
        }
    }

    /** An instruction chooses once, however often it is read. A copy for each read would give the source more freedom. */
    private boolean choosesVisibly(Instruction instruction) {
        Op op = instruction.op();
        boolean makesNaNs = op.takesFloats()
                && instruction.type().leaves().getFirst().isFloat()
                && !Set.of(Op.FNEG, Op.FABS, Op.COPYSIGN).contains(op);
        return (makesNaNs && payloadsShow)
                || (instruction.has(Flag.NSZ) && op != Op.FCMP)
                || op.isFixedPoint()
                || Set.of(Op.FMULADD, Op.FREXP).contains(op);
    }

    private Value read(Value value, boolean target) {
        List<Variable> known = value instanceof Variable variable ? copies.get(variable) : null;
        if (known != null && value instanceof Variable input) {
            expressible &= ++reads <= MAX_READS;
            if (target) {
                known.add(known.isEmpty() ? input : Variable.value(input.name() + " " + known.size(), input.type()));
                return known.getLast();
            } else if (inOrder && !known.isEmpty()) {
                return known.get((taken.merge(input, 1, Integer::sum) - 1) % known.size());
            }
            Value picked = input;
            for (Variable copy : known.subList(Math.min(1, known.size()), known.size())) {
                picked = Instruction.of(
                        Op.SELECT,
                        Instruction.of(Op.FREEZE, new Value.Poison(input.type().withScalar(Type.BOOL))),
                        copy,
                        picked);
            }
            return picked;
        }
        if (!expressible
                || !(value instanceof Instruction instruction)
                || Collections.disjoint(Graph.inputs(value), copies.keySet())) {
            return value;
        }
        expressible &= target || !choosesVisibly(instruction) || chosen.add(instruction);
        Value result = frozen.get(value);
        if (result == null) {
            result = instruction.withOperands(instruction.operands().stream()
                    .map(operand -> read(operand, target))
                    .toList());
        }
        if (instruction.op() == Op.FREEZE) {
            frozen.put(value, result);
        }
        return result;
    }
}
