package dev.foldsmith.family;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.semantics.Environment;
import dev.foldsmith.semantics.Lane;
import dev.foldsmith.semantics.Lowering;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Samples;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Picks the expressions that compute what a source does, with the constants and at the widths of a rule's instance. All
 * are evaluated at once on a few inputs. One that passes goes to the solver, whose counterexample is one more input.
 */
final class Sieve {
    private static final int DRAWN = 48;
    private static final int COUNTEREXAMPLES = 16;

    private final Environment environment;
    private final Substitution concrete;
    private final Lowering targets;
    private final List<Value> facts;
    private final Map<Term, long[]> inputs = new LinkedHashMap<>();
    private final Map<Term, Answer> answers = new HashMap<>();
    private final long idleInLead;
    private int counterexamples;

    /** Whether the rule is one expression on scalars that fit a column, and has all its constants bound. */
    static boolean suits(Rule rule) {
        Pair pair = rule.atInstance().pair();
        return !pair.has(node -> !node.op().isPure() && node.op() != Op.RET)
                && pair.source()
                        .result()
                        .filter(result -> result.type().isNumber())
                        .isPresent()
                && pair.target().result().isPresent()
                && pair.source().variables().stream()
                        .allMatch(variable -> variable.type().isNumber())
                && pair.scalarTypes().stream().allMatch(type -> !type.isNumber() || type.bits() <= Long.SIZE)
                && rule.constants().stream().allMatch(constant -> rule.binding().containsKey(constant.name()));
    }

    Sieve(Rule rule) {
        environment = new Environment(rule.pair().layout());
        Map<Value, Literal> constants = new HashMap<>();
        rule.constants()
                .forEach(constant -> constants.put(constant, rule.binding().get(constant.name())));
        concrete = new Substitution(constants, rule.instanceWidths()::resolve, (_, value) -> value);
        targets = lowering(true);
        facts = rule.conditions().stream()
                .filter(condition -> !condition.isConstant())
                .toList();
        List<Literal> landmarks =
                Graph.all(Literal.class, concrete.apply(rule.source().instructions()));
        SplittableRandom random = new SplittableRandom(1);
        long[] previous = new long[DRAWN];
        for (Variable input : Graph.inputs(rule.source().result().orElseThrow())) {
            Term bits = lane(targets, input).bits();
            for (int row = 0; row < DRAWN; row++) {
                previous[row] = switch (random.nextInt(4)) {
                    case 0 -> Samples.near(random, previous[row], bits.width());
                    case 1 ->
                        landmarks.isEmpty()
                                ? Samples.next(random, bits.width())
                                : Samples.near(
                                        random,
                                        landmarks
                                                .get(random.nextInt(landmarks.size()))
                                                .bits()
                                                .longValue(),
                                        bits.width());
                    default -> Samples.next(random, bits.width());
                };
            }
            inputs.put(bits, Arrays.copyOf(previous, DRAWN + COUNTEREXAMPLES));
        }
        idleInLead = idle(rule.source());
    }

    /** Whether the instance's constants make more instructions idle in this source than in the rule's own. */
    boolean isIdler(Function source) {
        return idle(source) > idleInLead;
    }

    /** How many inner instructions only copy an operand, or give zero. */
    private long idle(Function source) {
        Value root = source.result().orElseThrow();
        return Graph.instructions(root).stream()
                .filter(node ->
                        !node.equals(root) && !node.isConstant() && node.type().isInteger() && !Logic.isTruth(node))
                .filter(node -> !pass(
                                node,
                                Stream.concat(
                                                node.operands().stream()
                                                        .filter(operand ->
                                                                operand.type().equals(node.type())),
                                                Stream.of(Logic.number(node.type(), 0)))
                                        .toList(),
                                1)
                        .isEmpty())
                .count();
    }

    private Lowering lowering(boolean target) {
        return new Lowering(environment, site -> environment.terms().constant(site.width(), 0), target);
    }

    private Lane lane(Lowering lowering, Value value) {
        return lowering.lanes(concrete.apply(value)).getFirst();
    }

    /** The first few candidates that no counterexample is found for. */
    List<Value> pass(Value source, List<Value> candidates, int wanted) {
        Lowering lowering = lowering(false);
        Lane result = lane(lowering, source);
        Term defined = result.poison().or(lowering.undefined()).not();
        for (Value fact : facts) {
            defined = defined.and(lane(targets, fact).bits());
        }
        List<Lane> lanes =
                candidates.stream().map(candidate -> lane(targets, candidate)).toList();
        List<Term> roots = new ArrayList<>(List.of(defined, result.bits()));
        lanes.forEach(lane -> roots.add(lane.bits()));
        Columns columns = new Columns(roots, DRAWN + COUNTEREXAMPLES);
        run(columns);
        List<Value> passed = new ArrayList<>();
        int questions = 0;
        for (int i = 0; i < lanes.size() && passed.size() < wanted && questions < COUNTEREXAMPLES; i++) {
            Lane lane = lanes.get(i);
            if (!agrees(columns.values(defined), columns.values(result.bits()), columns.values(lane.bits()))) {
                continue;
            }
            Term wrong = defined.and(lane.poison().or(lane.bits().ne(result.bits())));
            questions += answers.containsKey(wrong) ? 0 : 1;
            if (answers.computeIfAbsent(wrong, goal -> Solver.satisfy(goal, Effort.WITHOUT_Z3))
                    instanceof Answer.Found found) {
                int row = DRAWN + counterexamples++ % COUNTEREXAMPLES;
                inputs.forEach(
                        (input, column) -> column[row] = found.evaluate(input).longValue());
                run(columns);
            } else {
                passed.add(candidates.get(i));
            }
        }
        return passed;
    }

    private void run(Columns columns) {
        inputs.forEach((input, column) -> columns.set(input, column, 0, column.length));
        columns.run(DRAWN + COUNTEREXAMPLES);
    }

    private static boolean agrees(long[] defined, long[] wanted, long[] given) {
        for (int row = 0; row < defined.length; row++) {
            if (defined[row] != 0 && wanted[row] != given[row]) {
                return false;
            }
        }
        return true;
    }
}
