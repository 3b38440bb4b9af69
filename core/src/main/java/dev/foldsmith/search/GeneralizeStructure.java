package dev.foldsmith.search;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Cases;
import dev.foldsmith.learn.Learner;
import dev.foldsmith.learn.Sketch;
import dev.foldsmith.learn.Table;
import dev.foldsmith.learn.TinyWidths;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Replaces a subexpression by an input and the fact about it that the fold needs:
 *
 * <pre>{@code -(x & 127) <s 0 => (x & 127) != 0}</pre>
 *
 * becomes {@code x >=s 0 |= -x <s 0 => x != 0}. Before that, a constant whose value does not matter becomes an input, and
 * an assume becomes a fact that any analysis may supply.
 */
public final class GeneralizeStructure {
    private static final Set<Op> INFORMATIVE = EnumSet.of(
            Op.AND, Op.OR, Op.SHL, Op.LSHR, Op.ZEXT, Op.UREM, Op.UMIN, Op.UMAX, Op.SMIN, Op.SMAX, Op.CTPOP, Op.FABS,
            Op.UITOFP);
    /** Each takes a run of the learner. The stage repeats, so further cuts come later. */
    private static final int MAX_ATTEMPTS = 2;
    /** A fact that covers less of the table only restates the instruction that was cut. */
    private static final double LEAST_SCORE = 0.3;
    /** The cases of the old rule that the facts must keep: two batches for each widths. */
    private static final int KEPT_ROWS = 128;
    /** Each of these takes a run of {@code apply}. */
    private static final int SAMPLED_INSTANCES = 8;

    private static final int SAMPLED_WIDTHS = 2;

    private GeneralizeStructure() {}

    public static List<Candidate> propose(Rule rule, Search search) {
        List<Candidate> found = new ArrayList<>();
        assumesAsFacts(rule)
                .filter(next -> search.provesInPlaceOf(next, rule))
                .ifPresent(next -> found.add(new Candidate(next, "turned an assume into a fact")));
        constantsAsInputs(rule, search).ifPresent(found::add);
        if (found.isEmpty() && rule.source().blocks().size() == 1) {
            firstCut(rule, _ -> true, search).ifPresent(found::add);
        }
        return found;
    }

    private static Optional<Candidate> firstCut(Rule rule, Predicate<Instruction> wanted, Search search) {
        Pair pair = Normalize.pair(rule.pair());
        Rule shared = rule.withPair(pair).withWidthConditions(List.of());
        return pair.source().instructions().reversed().stream()
                .filter(each -> INFORMATIVE.contains(each.op())
                        && wanted.test(each)
                        && !each.isConstant()
                        && each.type() instanceof Type.Var
                        && !pair.source().result().equals(Optional.of(each)))
                .flatMap(each -> cuts(shared, each).stream())
                .limit(MAX_ATTEMPTS)
                .flatMap(cut ->
                        withFacts(shared, cut, search).flatMap(found -> balanced(found, shared, cut, search)).stream())
                .findFirst();
    }

    /** A fold that treats two inputs alike reads badly with a fact about one and an instruction on the other. */
    private static Optional<Candidate> balanced(Candidate found, Rule before, Cut cut, Search search) {
        List<Object> operands = fixedOperands(cut.instruction(), before);
        Predicate<Instruction> twin = other -> other.op() == cut.instruction().op()
                && fixedOperands(other, found.rule()).equals(operands)
                && other.operands().stream().noneMatch(Instruction.class::isInstance);
        return found.rule().source().has(twin)
                ? firstCut(found.rule(), twin, search)
                        .filter(both -> factRelations(both.rule()).size() == 1)
                        .map(both -> new Candidate(both.rule(), found.change() + "; " + both.change()))
                : Optional.of(found);
    }

    private static Set<Object> factRelations(Rule rule) {
        return rule.conditions().stream()
                .filter(condition -> !condition.isConstant())
                .map(fact -> fact instanceof Instruction test ? test.detail() : fact)
                .collect(toSet());
    }

    /** The operands as in the instance, since a cut renames constants. A type stands for each that is not constant. */
    private static List<Object> fixedOperands(Instruction instruction, Rule rule) {
        return instruction.operands().stream()
                .<Object>map(operand ->
                        operand instanceof Variable symbol && rule.binding().containsKey(symbol.name())
                                ? rule.binding().get(symbol.name())
                                : operand.isConstant() ? operand : operand.type())
                .toList();
    }

    /** Whether a fact only gives the answer to one of the source's comparisons, as in {@code x != C1 |= x == C1 => false}. */
    private static boolean isTautology(Rule rule) {
        return rule.conditions().stream()
                .filter(condition -> condition instanceof Instruction fact && fact.op() == Op.ICMP)
                .flatMap(fact -> Forms.of((Instruction) fact).stream())
                .anyMatch(fact -> rule.source().has(test -> test.op() == Op.ICMP && answers(fact, test)));
    }

    private static boolean answers(Instruction fact, Instruction test) {
        Relation known = fact.relation();
        Relation asked = test.relation();
        return printed(fact.operands()).equals(printed(test.operands()))
                && (known.isSigned() == asked.isSigned() || known.swapped() == known || asked.swapped() == asked)
                && (known.hasOutcomesWithin(asked) || known.hasOutcomesWithin(asked.negated()));
    }

    private static List<String> printed(List<Value> values) {
        return values.stream().map(Infix::print).toList();
    }

    private static Optional<Rule> assumesAsFacts(Rule rule) {
        Function source = rule.source().withoutAssumes();
        List<Value> facts = rule.source().assumes().stream()
                .map(assume -> assume.operand(0))
                .toList();
        boolean simple = facts.stream()
                .allMatch(fact -> fact instanceof Instruction test
                        && test.detail() instanceof Relation
                        && Graph.instructions(test.operands()).stream()
                                .allMatch(each -> each.op() == Op.AND || each.isConstant()));
        if (facts.isEmpty()
                || !simple
                || source.blocks().size() > 1
                || !Graph.variables(source.instructions()).containsAll(Graph.variables(facts))) {
            return Optional.empty();
        }
        return Optional.of(rule.changed(
                rule.pair().withSource(source),
                Stream.concat(rule.conditions().stream(), facts.stream()).toList(),
                rule.binding()));
    }

    private static Optional<Candidate> constantsAsInputs(Rule rule, Search search) {
        List<Value> computed = new ArrayList<>(rule.conditions());
        for (Instruction instruction : rule.pair().instructions()) {
            for (int i = 0; i < instruction.operands().size(); i++) {
                Value operand = instruction.operand(i);
                if (!(operand instanceof Variable)
                        ? operand.isConstant()
                        : instruction.isImmediate(i) || instruction.isLaneNumber(i)) {
                    computed.add(operand);
                }
            }
        }
        List<Variable> idle = new ArrayList<>(rule.constants());
        idle.removeAll(Graph.variables(computed));
        Stream<List<Variable>> singles = idle.size() > 1 ? idle.stream().map(List::of) : Stream.empty();
        return Stream.concat(Stream.of(idle), singles)
                .flatMap(some -> asInputs(rule, some, search).stream())
                .findFirst();
    }

    private static Optional<Candidate> asInputs(Rule rule, List<Variable> idle, Search search) {
        Map<Value, Value> inputs = new HashMap<>();
        idle.forEach(constant -> inputs.put(constant, Variable.value(constant.name(), constant.type())));
        Rule next = rule.changed(rule.claim().substitute(Substitution.of(inputs)));
        String names = idle.stream().map(Variable::name).collect(joining(" and "));
        return !idle.isEmpty() && search.provesInPlaceOf(next, rule)
                ? Optional.of(new Candidate(next, names + " may be any value"))
                : Optional.empty();
    }

    /** A rule with an input in the place of an instruction. */
    private record Cut(Rule rule, Instruction instruction, Variable input) {}

    /** Where the target computes something else from the same inputs, that is tried as the new input too. */
    private static List<Cut> cuts(Rule rule, Instruction instruction) {
        Variable input = Variable.value("cut", instruction.type());
        Pair pair = Cuts.asInput(rule.pair(), input, List.of(instruction));
        List<Variable> matched = Graph.variables(pair.source().instructions());

        List<Variable> gone = Graph.variables(instruction).stream()
                .filter(each -> !matched.contains(each))
                .toList();
        List<Value> facts = rule.conditions().stream()
                .filter(condition -> !condition.isConstant())
                .toList();
        if (gone.stream().allMatch(Variable::constant) || !matched.containsAll(Graph.variables(facts))) {
            return List.of();
        }
        Stream<Function> twins = pair.target().instructions().stream()
                .filter(each -> each.type() instanceof Type.Var
                        && !each.isConstant()
                        && each.type().isInteger() == input.type().isInteger())
                .map(twin -> replacing(pair.target(), twin, input));
        return Stream.concat(
                        Stream.of(pair.target()),
                        matched.containsAll(Graph.variables(pair.target().instructions())) ? Stream.of() : twins)
                .filter(target -> matched.containsAll(Graph.variables(target.instructions()))
                        && target.instructions().stream().allMatch(Typing::holds)
                        && !Normalize.isIdentity(pair.withTarget(target))
                        && target.result()
                                .map(Value::type)
                                .equals(pair.target().result().map(Value::type)))
                .limit(1)
                .map(target -> new Cut(rule.withClaim(new Claim(pair.withTarget(target), facts)), instruction, input))
                .toList();
    }

    /** A comparison with a literal follows the input to its type. */
    private static Function replacing(Function target, Instruction twin, Variable input) {
        Substitution.Step following = (_, value) -> value instanceof Instruction test
                        && test.op() == Op.ICMP
                        && test.operand(0).equals(input)
                        && test.operand(1) instanceof Literal literal
                ? test.withOperands(List.of(input, new Literal(input.type(), literal.value())))
                : value;
        return new Substitution(Map.of(twin, input), type -> type, following)
                .apply(target)
                .withoutDeadCode();
    }

    private static Optional<Candidate> withFacts(Rule rule, Cut cut, Search search) {
        List<Variable> symbols =
                new ArrayList<>(Graph.variables(cut.rule().source().instructions()).stream()
                        .filter(Variable::constant)
                        .toList());

        List<Value> images = new ArrayList<>(symbols);
        symbols.add(cut.input());
        images.add(cut.instruction());
        Sketch sketch = new Sketch(cut.rule(), symbols, List.of());
        Map<Widths, List<long[]>> kept = new LinkedHashMap<>();
        Table.widths(sketch).forEach(widths -> kept.put(widths, Cases.of(rule, images, widths, KEPT_ROWS)));
        kept.values().removeIf(List::isEmpty);
        if (kept.isEmpty() || !search.hasTime()) {
            return Optional.empty();
        }
        Table table = new Table(sketch, widths -> kept.getOrDefault(widths, List.of()));
        return search.inTime(() -> new Learner(table, kept, search.prover()).learn(LEAST_SCORE))
                .map(learned -> Equalities.inline(learned.rule(), search))
                .filter(next -> next.conditions().size()
                                <= Math.max(2, rule.conditions().size())
                        && !isTautology(next)
                        && rewritesSamples(next, rule, search))
                .map(next -> new Candidate(next, "made an input of " + Infix.print(cut.instruction())));
    }

    /** A fact that is implied may still be beyond the analysis that {@code apply} has, which would lose cases. */
    private static boolean rewritesSamples(Rule next, Rule rule, Search search) {
        Sketch sketch = new Sketch(rule, rule.constants(), List.of());
        return !rule.conditions().stream().allMatch(Value::isConstant)
                || TinyWidths.of(rule).stream()
                        .filter(widths -> widths.types().values().stream().allMatch(Type::isInteger))
                        .limit(SAMPLED_WIDTHS)
                        .flatMap(widths -> Cases.of(rule, sketch.symbols(), widths, SAMPLED_INSTANCES).stream()
                                .map(row -> sketch.bound(widths, row).pair()))
                        .allMatch(instance -> Coverage.rewrite(next, instance, search.prover())
                                .isPresent());
    }
}
