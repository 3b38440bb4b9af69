package dev.foldsmith.asm.widen;

import dev.foldsmith.asm.check.Equivalence;
import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.MachineState;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.Evaluator;
import dev.foldsmith.learn.Expr;
import dev.foldsmith.learn.RowLearner;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes variables of a pair's offsets, immediates and symbols. The core's enumerator offers expressions for the target's
 * numbers, and its cover chooses the precondition, which each counterexample of the prover refines.
 */
final class NumberVariables {
    /** The combinations of expressions that are tested, each in some tens of microseconds. */
    private static final int MAX_COMBINATIONS = 3000;

    /** Each costs a proof, and a precondition that so many have not settled is seldom short. */
    private static final int MAX_COUNTEREXAMPLES = 8;
    /** A longer precondition is a patchwork. */
    private static final int MAX_TESTS = 3;
    /** A number that is right with fewer values than this stays a literal. */
    private static final int LEAST_VALUES = 3;
    /** The widths of operands, and the mask that undoes the sign extension of an immediate. */
    private static final List<Long> LITERALS = List.of(32L, 64L, 0xFFFFFFFFL);

    private final NumberSketch sketch;
    private final NumberRows rows;
    private final RowLearner learner;

    private record Choice(List<Value> fillings, NumberRows.Labels labels) {}

    private NumberVariables(NumberSketch sketch, Peephole pair) {
        this.sketch = sketch;
        this.rows = new NumberRows(sketch);
        Stream<Long> own = Stream.concat(
                sketch.rule().source().stream()
                        .flatMap(insn -> insn.atoms().stream())
                        .flatMap(
                                atom -> atom instanceof Atom.Immediate(long value) ? Stream.of(value) : Stream.empty()),
                distances(pair));
        this.learner = new RowLearner(
                sketch.symbols().stream().map(NumberSketch.Blank::variable).toList(),
                Stream.concat(LITERALS.stream(), own).distinct().toList());
    }

    /** The sizes of the source's accesses, by which the target's offsets may differ from its. */
    private static Stream<Long> distances(Peephole pair) {
        return new MachineState(InitialState.symbolic())
                .run(pair.source()).accesses().stream()
                        .map(access -> (long) access.span().bytes());
    }

    /** The freest proved rule. */
    static Optional<Peephole> introduce(Peephole pair) {
        return Stream.of(NumberSketch.Freedom.values())
                .flatMap(freedom -> attempt(pair, freedom, Set.of()).stream())
                .findFirst();
    }

    private static Optional<Peephole> attempt(Peephole pair, NumberSketch.Freedom freedom, Set<Object> pinned) {
        NumberSketch sketch = NumberSketch.of(pair, freedom, pinned);
        if (sketch.symbols().isEmpty()) {
            Peephole rule = sketch.filled(
                    sketch.holes().stream()
                            .<Value>map(hole -> Literal.of(RowLearner.TYPE, hole.value()))
                            .toList(),
                    List.of());
            return Optional.of(rule)
                    .filter(_ -> Equivalence.decide(rule, Effort.MODEST).holds());
        }
        NumberVariables search = new NumberVariables(sketch, pair);
        Optional<Choice> choice = search.fill();
        Set<Object> stuck = choice.map(search::stuck).orElse(Set.of());
        if (freedom == NumberSketch.Freedom.EACH) {
            return choice.filter(best -> best.labels().bad().isEmpty() && stuck.isEmpty())
                    .flatMap(best -> search.prove(best, 0));
        }
        return stuck.isEmpty()
                ? choice.flatMap(best -> search.prove(best, MAX_COUNTEREXAMPLES))
                : attempt(
                        pair,
                        freedom,
                        Stream.concat(pinned.stream(), stuck.stream()).collect(Collectors.toSet()));
    }

    private Set<Object> stuck(Choice choice) {
        List<long[]> good = rows.select(choice.labels().good());
        return IntStream.range(0, sketch.symbols().size())
                .filter(i -> good.stream().mapToLong(row -> row[i]).distinct().count()
                        < (sketch.symbols().get(i).field().greatest() < Byte.SIZE ? 2 : LEAST_VALUES))
                .mapToObj(i -> sketch.symbols().get(i).key())
                .collect(Collectors.toSet());
    }

    /** The fillings that are right in most rows. Larger expressions are tried only while some row is wrong or some number stuck. */
    private Optional<Choice> fill() {
        Evaluator evaluator = learner.evaluator(rows.rows);
        int each = (int)
                Math.pow(MAX_COMBINATIONS, 1.0 / Math.max(1, sketch.holes().size()));
        Choice best = null;
        for (int size : List.of(0, RowLearner.LARGEST - 1, RowLearner.LARGEST)) {
            List<Map.Entry<Expr, Long>> all =
                    learner.expressions(rows.rows, sketch.holes().isEmpty() ? 0 : size);
            List<List<Expr>> combinations = List.of(List.of());
            for (NumberSketch.Blank hole : sketch.holes()) {
                List<Expr> fitting = Stream.concat(
                                all.stream()
                                        .filter(expr -> hole.field().wrap(expr.getValue()) == hole.value())
                                        .map(Map.Entry::getKey)
                                        .limit(Math.max(1, each - 1)),
                                Stream.of(Expr.leaf(Literal.of(RowLearner.TYPE, hole.value()))))
                        .toList();
                combinations = combinations.stream()
                        .flatMap(start -> fitting.stream()
                                .map(expr -> Stream.concat(start.stream(), Stream.of(expr))
                                        .toList()))
                        .limit(MAX_COMBINATIONS)
                        .toList();
            }
            for (List<Expr> exprs : combinations.stream()
                    .sorted(Comparator.comparingInt(
                            list -> list.stream().mapToInt(Expr::cost).sum()))
                    .toList()) {
                best = rows.label(
                                exprs.stream().map(evaluator::column).toList(),
                                best == null ? 0 : best.labels().good().cardinality())
                        .map(labels ->
                                new Choice(exprs.stream().map(Expr::value).toList(), labels))
                        .orElse(best);
            }
            if (best != null && best.labels().bad().isEmpty() && stuck(best).isEmpty()) {
                break;
            }
        }
        return Optional.ofNullable(best);
    }

    private Optional<Peephole> prove(Choice choice, int counterexamples) {
        List<long[]> good = rows.select(choice.labels().good());
        List<long[]> bad = rows.select(choice.labels().bad());
        for (int round = 0; round <= counterexamples; round++) {
            Optional<List<Value>> tests = bad.isEmpty()
                    ? Optional.of(List.of())
                    : learner.precondition(rows.rows.getFirst(), good, bad).filter(found -> found.size() <= MAX_TESTS);
            if (tests.isEmpty()) {
                break;
            }
            Peephole rule = sketch.filled(choice.fillings(), tests.get());
            Equivalence.Decision decision = Equivalence.decide(rule, Effort.USUAL_WIDTH);
            if (!(decision.answer() instanceof Answer.Found found)) {
                return Optional.of(rule).filter(_ -> decision.holds());
            }
            bad.add(sketch.symbols().stream()
                    .mapToLong(
                            symbol -> found.evaluate(decision.query().initial().named(symbol.name()))
                                    .longValue())
                    .toArray());
        }
        return Optional.empty();
    }
}
