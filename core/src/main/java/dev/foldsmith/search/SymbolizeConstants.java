package dev.foldsmith.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Fitting;
import dev.foldsmith.learn.Learner;
import dev.foldsmith.learn.Sketch;
import dev.foldsmith.learn.Table;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the source's constants symbolic, and learns the target's constants and the precondition:
 *
 * <pre>{@code ((x ^ 173) & 94) ^ 57 => (x & 94) ^ 53}</pre>
 *
 * becomes {@code ((x ^ C1) & C2) ^ C3 => (x & C2) ^ ((C1 & C2) ^ C3)}. It first ties equal constants and keeps 0, 1 and
 * -1, then frees them all, and takes the freer rule where it gains more than it loses of the first. Factors stay literal
 * where proofs would fail otherwise: for floats at once, for integers as a last resort.
 */
public final class SymbolizeConstants {
    /** The rows that a freer attempt takes over from a narrower one: a batch for each widths. */
    private static final int TYPICAL_ROWS = 64;
    /** A freer rule must gain more than a table's sampling noise. */
    private static final double WORTH_FREEING = 0.02;

    private static final int UNCOVERED_TRIED = 40;
    private static final int UNCOVERED_SHOWN = 5;

    private SymbolizeConstants() {}

    public static List<Candidate> propose(Rule current, Search search) {
        Rule rule = concrete(current);
        return Stream.concat(typicalLane(rule).stream(), Stream.of(rule))
                .flatMap(each -> candidates(each, search).stream())
                .filter(candidate -> !candidate.rule().id().equals(current.id()))
                .toList();
    }

    /** Of vectors whose constants differ between lanes, the lane with most different ones. Its rule may serve them all. */
    private static Optional<Rule> typicalLane(Rule rule) {
        List<Pair> lanes = Scalarize.lanes(rule.pair());
        return lanes.stream()
                .filter(lane -> lanes.size() > 1
                        && rule.conditions().isEmpty()
                        && lane.instructions().stream().allMatch(Typing::holds)
                        && Graph.all(Value.Poison.class, lane.instructions()).isEmpty())
                .max(Comparator.comparingLong(lane -> Graph.all(Literal.class, lane.instructions()).stream()
                        .filter(literal -> literal.value().bitLength() > 1)
                        .count()))
                .map(lane -> Normalize.rule(rule.changed(Claim.of(lane))));
    }

    private static List<Candidate> candidates(Rule rule, Search search) {
        Slots slots = new Slots(rule, Normalize.pair(rule.pair()));
        slots.compareWith(search.others());
        boolean floats =
                slots.factors().stream().anyMatch(factor -> factor.type().isFloat());
        List<Attempt> attempts = new ArrayList<>();
        Map<Variable, Value> cautious = slots.ties(true, true, slots.factors());
        Map<Variable, Value> tied = slots.ties(true, true, Set.of());
        if (floats && cautious.values().stream().anyMatch(Variable.class::isInstance)) {
            attempt(slots, cautious, null, search).ifPresent(attempts::add);
        }
        Optional<Attempt> middle =
                attempts.stream().anyMatch(Attempt::succeeded) ? Optional.empty() : attempt(slots, tied, null, search);
        middle.ifPresent(attempts::add);
        Map<Variable, Value> free = slots.ties(false, false, middle.isEmpty() ? slots.factors() : Set.of());
        if (!attempts.isEmpty() && !free.equals(attempts.getLast().ties())) {
            attempt(slots, free, attempts.getLast(), search).ifPresent(attempts::add);
        }
        if (!floats && !cautious.equals(tied) && attempts.stream().noneMatch(Attempt::succeeded)) {
            attempt(slots, cautious, null, search).ifPresent(attempts::add);
        }
        if (attempts.stream().noneMatch(Attempt::succeeded)) {
            return slots
                    .sketchOfData()
                    .flatMap(sketch -> Fitting.of(sketch, search::proves).map(fitted -> finish(fitted, sketch, search)))
                    .stream()
                    .toList();
        }
        return attempts.reversed().stream()
                .flatMap(attempt ->
                        attempt.learned().map(learned -> finish(learned.rule(), attempt.sketch(), search)).stream())
                .toList();
    }

    /** One way to tie the source's constants, with its table and the rule learned from that. */
    private record Attempt(Map<Variable, Value> ties, Sketch sketch, Table table, Optional<Learner.Learned> learned) {
        boolean succeeded() {
            return learned.isPresent();
        }
    }

    /** The rows of a narrower attempt are the typical ones, and its rule is the one to beat. */
    private static Optional<Attempt> attempt(
            Slots slots, Map<Variable, Value> ties, @Nullable Attempt narrower, Search search) {
        return slots.sketch(ties, 2)
                .filter(_ -> search.hasTime()
                        && (!ties.isEmpty() || (slots.targetHasProperLiteral() && search.failsWhenTiny(slots.rule()))))
                .map(sketch -> {
                    boolean saves = sketch.rule().target().size()
                            < sketch.rule().source().size();
                    Table table = new Table(
                            saves ? withoutTargetFlags(sketch) : sketch,
                            widths -> narrower == null
                                    ? List.of()
                                    : narrower.table().solvable(widths).stream()
                                            .limit(TYPICAL_ROWS)
                                            .map(row -> Slots.spread(
                                                    row, narrower.sketch(), narrower.ties(), sketch, widths))
                                            .toList());
                    double floor = Optional.ofNullable(narrower)
                            .flatMap(Attempt::learned)
                            .map(learned -> learned.coverage() * table.typicalShare() - learned.price() + WORTH_FREEING)
                            .orElse(Double.NEGATIVE_INFINITY);
                    return new Attempt(
                            ties,
                            sketch,
                            table,
                            search.inTime(() -> new Learner(table, slots.rows(sketch), search.prover()).learn(floor)));
                });
    }

    /** Valid instances at tiny widths, of the shape of the rule's own instance, which the rule does not rewrite. */
    public static List<Pair> uncovered(Rule rule, Verifier verifier) {
        Rule instance = concrete(rule);
        Slots slots = new Slots(instance, Normalize.pair(instance.pair()));
        boolean printable = rule.instanceWidths().types().values().stream().allMatch(Type::isInteger)
                && rule.conditions().stream().allMatch(Value::isConstant);
        return slots.sketch(slots.ties(false, false, Set.of()), 2).filter(_ -> printable).stream()
                .flatMap(sketch -> new Table(sketch, _ -> List.of()).instances())
                .limit(UNCOVERED_TRIED)
                .filter(pair -> verifier.verify(Claim.of(pair), Effort.WITHOUT_Z3, false)
                                .holds()
                        && Coverage.rewrite(rule, pair, verifier).isEmpty())
                .limit(UNCOVERED_SHOWN)
                .toList();
    }

    /** The rule with the instance's values for any symbolic constants that it has. */
    private static Rule concrete(Rule rule) {
        if (rule.constants().isEmpty()
                || !rule.constants().stream()
                        .allMatch(constant -> rule.binding().containsKey(constant.name()))) {
            return rule;
        }
        Map<Variable, Literal> values = new HashMap<>();
        rule.binding().forEach((name, value) -> values.put(Variable.symbol(name, value.type()), value));
        return Normalize.rule(Rule.of(Witness.bind(rule.atInstance(), values), Map.of()));
    }

    /** Where instructions are saved, the target's flags are a bonus that must not narrow the rule. */
    private static Sketch withoutTargetFlags(Sketch sketch) {
        return new Sketch(TargetFlags.without(sketch.rule()), sketch.symbols(), sketch.holes());
    }

    private static Candidate finish(Rule learned, Sketch flagged, Search search) {
        Rule rule =
                Equalities.inline(TargetFlags.restore(learned, flagged.rule().target(), search));
        String change = rule.constants().isEmpty()
                ? "wrote the constants in terms of the width"
                : rule.constants().stream()
                        .map(constant ->
                                Infix.print(requireNonNull(rule.binding().get(constant.name()))) + " became "
                                        + constant.name())
                        .collect(joining(", "));
        return new Candidate(rule, change);
    }
}
