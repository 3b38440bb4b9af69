package dev.foldsmith.llm;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Numbering;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.WeakestPrecondition;
import dev.foldsmith.proof.Weakness;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What a task has to gain for a rule, as far as can be told without a model. Most calls that a model declines can be
 * foreseen.
 *
 * @param cases valid cases that the rule misses, as the prompt lists them
 */
record Prospect(boolean worthAsking, List<String> cases) {
    static Prospect of(Task task, Rule rule, Supplier<List<Pair>> uncovered) {
        List<Literal> literals = Graph.all(Literal.class, rule.source().instructions());
        return switch (task) {
            case CONSTANTS -> new Prospect(!literals.isEmpty(), List.of());
            case STRUCTURE -> new Prospect(hasInnerForm(rule), List.of());
            case WEAKENING ->
                WeakestPrecondition.check(rule)
                        .map(weakness -> ofWeakening(weakness, uncovered))
                        .orElse(new Prospect(false, List.of()));
            case RELATIVES -> new Prospect(true, List.of());
            case UNCOVERED, WIDTH_PREDICATE -> {
                List<String> cases =
                        uncovered.get().stream().map(Prospect::describe).toList();
                boolean stuck = rule.constants().isEmpty()
                        && literals.stream().anyMatch(literal -> !literal.is(0) && !literal.is(1) && !literal.is(-1));
                yield new Prospect(stuck || !cases.isEmpty(), cases);
            }
        };
    }

    /** Even the weakest precondition for this target may give way to one for other constants in the target. */
    private static Prospect ofWeakening(Weakness weakness, Supplier<List<Pair>> uncovered) {
        List<String> cases = new ArrayList<>();
        if (weakness instanceof Weakness.LeavesOut(Widths widths, Map<String, Literal> values)) {
            cases.add("at " + widths + ": "
                    + values.entrySet().stream()
                            .map(each -> each.getKey() + " = " + withBits(each.getValue()))
                            .collect(Collectors.joining(", ")));
        }
        uncovered.get().forEach(pair -> cases.add(describe(pair)));
        return new Prospect(!cases.isEmpty() || !(weakness instanceof Weakness.Weakest), cases);
    }

    /** Whether some subexpression of the source could become an input. */
    private static boolean hasInnerForm(Rule rule) {
        Numbering numbering = new Numbering();
        Pair pair = rule.pair().map(numbering::share);
        return pair.source()
                .has(each -> !each.isConstant()
                        && !each.op().hasEffect()
                        && !pair.source().result().equals(Optional.of(each))
                        && !Graph.inputs(each).isEmpty()
                        && hidesInputs(each, pair));
    }

    /**
     * Nothing else in the source may read its inputs. Nor may the target, unless the source reads the subexpression
     * twice, as a clamp does an offset value: the target may then have merged it with something.
     */
    private static boolean hidesInputs(Instruction inner, Pair pair) {
        Variable input = Variable.value("inner form", inner.type());
        Pair cut = pair.map(function ->
                Substitution.of(Map.of(inner, input)).apply(function).withoutDeadCode());
        Predicate<Function> readsThem =
                function -> !Collections.disjoint(Graph.variables(function.instructions()), Graph.inputs(inner));
        boolean readTwice = pair.source()
                        .instructions(each -> each.operands().contains(inner))
                        .size()
                > 1;
        return !readsThem.test(cut.source()) && (readTwice || !readsThem.test(cut.target()));
    }

    private static String describe(Pair instance) {
        Rule rule = Rule.of(Claim.of(instance), Map.of());
        String bits = Graph.all(Literal.class, instance.instructions()).stream()
                .filter(literal -> !literal.type().equals(Type.BOOL))
                .map(Prospect::withBits)
                .distinct()
                .collect(Collectors.joining(", "));
        return "at " + rule.instanceWidths() + ": `" + rule.text() + "`" + (bits.isEmpty() ? "" : ", with " + bits);
    }

    /** A mask or a sign bit is hard to see in a signed decimal of an odd width. */
    private static String withBits(Literal literal) {
        String digits = literal.bits().toString(2);
        return Infix.print(literal) + " (0b"
                + "0".repeat(Math.max(0, literal.type().bits() - digits.length())) + digits + ")";
    }
}
