package dev.foldsmith.rule;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Gives a rule its one written form: no dead code, nothing unused, and variables named in order of appearance. */
final class Tidying {
    private static final String VALUE_NAMES = "xyzuvabcde";

    private Tidying() {}

    static Rule tidy(Rule rule, Map<String, Literal> values) {
        Pair pair = rule.pair().map(Function::withoutDeadCode).map(Tidying::ordered);
        List<Value> roots = new ArrayList<>(pair.instructions());
        roots.addAll(rule.conditions());
        Map<Variable, Variable> renamed = new LinkedHashMap<>();
        Map<String, Literal> binding = new TreeMap<>();
        int inputs = 0;
        int constants = 0;
        for (Variable variable : Graph.variables(roots)) {
            String name = variable.constant()
                    ? "C" + ++constants
                    : inputs++ < VALUE_NAMES.length() ? VALUE_NAMES.substring(inputs - 1, inputs) : "x" + inputs;
            renamed.put(variable, new Variable(name, variable.type(), variable.constant()));
            if (variable.constant() && values.containsKey(variable.name())) {
                binding.put(name, values.get(variable.name()));
            }
        }
        List<Variable> used = renamed.keySet().stream()
                .sorted(Comparator.comparing(Variable::constant))
                .toList();
        Claim claim = new Claim(pair.map(function -> over(used, function)), rule.conditions())
                .substitute(Substitution.of(renamed));
        return withTypesInOrder(rule.withClaim(claim).withInstance(rule.instanceWidths(), binding));
    }

    /** A function that only computes a value lists its instructions in the order of a walk from that value. */
    private static Function ordered(Function function) {
        if (function.blocks().size() > 1 || function.writesMemory()) {
            return function;
        }
        List<Instruction> effects =
                function.instructions(instruction -> instruction.op().hasEffect());
        return function.withBlocks(List.of(new Block(Function.ENTRY, Graph.instructions(effects))));
    }

    private static Function over(List<Variable> variables, Function function) {
        Map<Variable, Attributes> promised = new HashMap<>();
        function.parameters().forEach(parameter -> promised.put(parameter.variable(), parameter.attributes()));
        return function.withParameters(variables.stream()
                .map(variable -> new Parameter(variable, promised.getOrDefault(variable, Attributes.NONE)))
                .toList());
    }

    private static Rule withTypesInOrder(Rule rule) {
        Set<Type> used = rule.pair().scalarTypes();
        Graph.values(rule.conditions())
                .forEach(value -> used.addAll(value.type().leaves()));
        if (!rule.widthConditions().isEmpty()
                || used.containsAll(rule.instanceWidths().variables())) {
            return rule;
        }
        Map<Type, Type.Var> renamed = Widths.numbering(rule.instanceWidths().variables().stream()
                .filter(used::contains)
                .toList());
        Map<String, Type> widths = new TreeMap<>();
        renamed.forEach((old, variable) ->
                widths.put(variable.name(), rule.instanceWidths().resolve(old)));
        Claim claim = rule.claim()
                .substitute(Substitution.ofTypes(type -> renamed.containsKey(type)
                        ? renamed.get(type)
                        : rule.instanceWidths().resolve(type)));
        return new Rule(
                claim.pair(), claim.conditions(), List.of(), Widths.of(widths), rule.binding(), rule.evidence());
    }
}
