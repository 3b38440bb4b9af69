package dev.foldsmith.search;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Moves what a precondition fixes back into the pattern:
 *
 * <pre>{@code C1 + C2 == W |= (x >>u C1) | (x << C2)}</pre>
 *
 * becomes {@code (x >>u C1) | (x << (W - C1))}.
 */
final class Equalities {
    /** A longer expression reads better in a condition than inside the pattern. */
    private static final int MAX_OPERATORS = 2;

    /** The bits of {@code llvm.is.fpclass} that each admit one value. */
    private static final Map<Integer, Double> ZEROS = Map.of(0x40, 0.0, 0x20, -0.0);

    private Equalities() {}

    /** The value that a condition gives a constant. */
    private record Solution(Value condition, Variable constant, Value value) {
        int size() {
            return Graph.instructions(value).size();
        }
    }

    static Rule inline(Rule learned, Search search) {
        Rule rule = withoutChains(ConstantArithmetic.simplified(learned));
        List<Variable> matched = matched(rule);
        List<Solution> solutions = matched.reversed().stream()
                .flatMap(constant ->
                        rule.conditions().stream().flatMap(condition -> solve(condition, constant).stream()))
                .filter(each -> each.size() <= MAX_OPERATORS && matched.containsAll(Graph.variables(each.value())))
                .sorted(Comparator.comparingInt(Solution::size))
                .toList();
        for (Solution solution : solutions) {
            Rule next = Normalize.rule(ConstantArithmetic.simplified(rule.withClaim(rule.claim()
                    .without(solution.condition())
                    .substitute(Substitution.of(Map.of(solution.constant(), solution.value()))))));
            boolean fixed = solution.value() instanceof Variable
                    || (Graph.variables(solution.value()).isEmpty() && solution.size() <= 1);
            if (fixed || (!isImmediate(solution.constant(), rule) && search.provesInPlaceOf(next, rule))) {
                return inline(next, search);
            }
        }
        // What is said of widths alone becomes the width predicate, unless a proof for every width rests on it.
        List<Value> conditions = rule.conditions().stream()
                .filter(each -> !Graph.variables(each).isEmpty() || search.holdsAtEveryWidth(rule))
                .map(ConstantArithmetic::worded)
                .toList();
        Rule worded = Normalize.rule(rule.withClaim(new Claim(rule.pair(), conditions)));
        return !search.others().isEmpty()
                ? worded
                : PlainConditions.of(worded, search.prover(), plain -> search.provesInPlaceOf(plain, worded));
    }

    /** A bound that only passes another on gives way to it: {@code x <=u C1 && C1 <=u 5} is {@code x <=u 5}. */
    private static Rule withoutChains(Rule rule) {
        for (Variable bound : rule.constants()) {
            List<Value> uses = rule.conditions().stream()
                    .filter(each -> Graph.variables(each).contains(bound))
                    .toList();
            if (uses.size() == 2
                    && !Graph.variables(rule.pair().instructions()).contains(bound)
                    && uses.getFirst() instanceof Instruction fact
                    && !fact.isConstant()
                    && fact.detail() instanceof Relation relation
                    && relation.less() != relation.greater()
                    && relation.equal()
                    && !relation.isFloat()
                    && fact.operand(1).equals(bound)
                    && uses.getLast() instanceof Instruction link
                    && link.detail() == relation
                    && link.operand(0).equals(bound)
                    && !Graph.variables(link.operand(1)).contains(bound)) {
                return withoutChains(rule.changed(
                        rule.claim().without(link).substitute(Substitution.of(Map.of(bound, link.operand(1))))));
            }
        }
        return rule;
    }

    /** The constants to which a match gives a value, since they stand alone in the source. */
    private static List<Variable> matched(Rule rule) {
        return rule.source().instructions(each -> !each.isConstant()).stream()
                .flatMap(each -> each.operands().stream())
                .flatMap(operand ->
                        operand instanceof Value.Aggregate lanes ? lanes.elements().stream() : Stream.of(operand))
                .flatMap(operand -> operand instanceof Variable variable && variable.constant()
                        ? Stream.of(variable)
                        : Stream.empty())
                .distinct()
                .toList();
    }

    private static boolean isImmediate(Variable constant, Rule rule) {
        return rule.pair().instructions().stream()
                .anyMatch(each -> IntStream.range(0, each.operands().size())
                        .anyMatch(i -> (each.isImmediate(i) || each.isLaneNumber(i))
                                && Graph.variables(each.operand(i)).contains(constant)));
    }

    private static Optional<Solution> solve(Value condition, Variable constant) {
        if (!(condition instanceof Instruction test && test.isConstant())) {
            return Optional.empty();
        }
        Optional<Value> value = Optional.empty();
        if (test.detail() == Relation.EQ) {
            value = isolate(constant, test.operand(0), test.operand(1))
                    .or(() -> isolate(constant, test.operand(1), test.operand(0)));
        } else if (test.operand(0).equals(constant) && test.op() == Op.IS_FPCLASS) {
            value = Optional.ofNullable(ZEROS.get(test.numbers().getFirst()))
                    .map(zero -> Literal.real(constant.type(), zero));
        } else if (test.operand(0).equals(constant)
                && test.detail() == Relation.FOEQ
                && test.operand(1) instanceof Literal number
                && number.real() != 0) {
            value = Optional.of(number);
        }
        return value.filter(each -> !Graph.variables(each).contains(constant))
                .map(each -> new Solution(condition, constant, each));
    }

    /** Undoes the operators between one side of an equation and the constant in it. */
    private static Optional<Value> isolate(Variable constant, Value side, Value other) {
        if (!(side instanceof Instruction step)) {
            return side.equals(constant) ? Optional.of(other) : Optional.empty();
        }
        Value first = step.operand(0);
        Value last = step.operands().getLast();
        boolean inFirst = Graph.variables(first).contains(constant);
        Value rest = inFirst ? last : first;
        Optional<Value> undone = Optional.ofNullable(
                switch (step.op()) {
                    case ADD -> Instruction.of(Op.SUB, other, rest);
                    case SUB -> inFirst ? Instruction.of(Op.ADD, other, rest) : Instruction.of(Op.SUB, rest, other);
                    case XOR -> Instruction.of(Op.XOR, other, rest);
                    default -> null;
                });
        return undone.flatMap(each -> isolate(constant, inFirst ? first : last, ConstantArithmetic.simplified(each)));
    }
}
