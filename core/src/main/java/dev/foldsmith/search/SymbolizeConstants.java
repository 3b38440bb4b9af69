package dev.foldsmith.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Typing;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Fitting;
import dev.foldsmith.learn.Learner;
import dev.foldsmith.learn.Sketch;
import dev.foldsmith.learn.Table;
import dev.foldsmith.learn.TwoCases;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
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
    private static final double WORTH_FREEING = 0.03;

    /** Two switches seldom have the same labels, so symbolic ones may cost a few conditions more than they seem to gain. */
    private static final double WORTH_FREEING_LABELS = -0.12;

    /** The conditions and operators that they may add. More describe a few small sets of labels, one by one. */
    private static final int LABELS_GROWTH = 3;

    /** A constant that takes no more values than this is hardly free, and is worth one condition at most. */
    private static final int FEW_VALUES = 2;

    /** So many conditions, or one fewer if they are odd, were likely fitted to the table. */
    private static final int PATCHWORK = 4;

    /** Such a rule is no use at all where it covers less than this share of the table. */
    private static final double SCANT = 0.3;

    private static final int UNCOVERED_TRIED = 40;
    private static final int UNCOVERED_SHOWN = 5;

    private SymbolizeConstants() {}

    public static List<Candidate> propose(Rule current, Search search) {
        Rule rule = concrete(current);
        Stream<Candidate> respelled = Respelling.of(rule).stream()
                .flatMap(general -> attempts(slots(general.rule(), search), search).stream()
                        .limit(1)
                        .filter(best -> !best.learned().orElseThrow().odd())
                        .map(best -> best.finish(search))
                        .filter(candidate -> general.paysIn(candidate.rule())));
        return Stream.concat(
                        respelled,
                        Stream.concat(typicalLane(rule).stream(), Stream.of(rule))
                                .flatMap(each -> candidates(each, search).stream()))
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

    private static Slots slots(Rule rule, Search search) {
        Slots slots = new Slots(rule, Normalize.pair(rule.pair()));
        slots.compareWith(search.others());
        return slots;
    }

    /** What was learned at tiny widths. Where that is nothing, or reads like an accident, plainer rules come before it. */
    private static List<Candidate> candidates(Rule rule, Search search) {
        Slots slots = slots(rule, search);
        List<Attempt> all = attempts(slots, search);
        if (!slots.factors().isEmpty()
                && (all.isEmpty() || all.getFirst().ties().equals(slots.ties(true, true, slots.factors())))) {
            Optional<Rule> twoCases = slots.sketch(slots.ties(true, true, Set.of()), 2)
                    .flatMap(TwoCases::of)
                    .filter(found -> search.proves(found.tidied()));
            if (twoCases.isPresent()) {
                return List.of(finish(twoCases.get(), search));
            }
        }

        // An attempt that has beaten a narrower one is plain enough.
        List<Attempt> attempts = all.size() == 1 ? List.of(all.getFirst().plainest(slots, search)) : all;
        List<Candidate> learned =
                attempts.stream().map(attempt -> attempt.finish(search)).toList();
        Learner.Learned best =
                attempts.stream().findFirst().flatMap(Attempt::learned).orElse(null);
        Supplier<Optional<Candidate>> spelled =
                () -> search.inTime(() -> WidthSpellings.of(rule)).map(found -> finish(found, search));
        Supplier<Optional<Candidate>> ranging =
                () -> Intervals.of(slots, search).map(found -> finish(found, search));
        if (best == null) {
            return slots
                    .sketchOfData()
                    .flatMap(sketch -> Fitting.of(sketch, search::proves).map(fitted -> finish(fitted, search)))
                    .or(spelled)
                    .or(ranging)
                    .stream()
                    .toList();
        }
        int conditions = learned.getFirst().rule().conditions().size();
        boolean few = best.cases().size() <= FEW_VALUES && conditions > 0;

        if (conditions + (best.odd() ? 1 : 0) >= PATCHWORK) {
            return best.coverage() < SCANT
                    ? spelled.get().or(ranging).stream().toList()
                    : Stream.concat(spelled.get().stream(), learned.stream()).toList();
        } else if (few && (best.cases().size() <= 1 || length(learned.getFirst().rule()) > 1)) {
            return Stream.concat(spelled.get().stream(), learned.stream()).toList();
        }
        return learned;
    }

    /** The attempts that gave a rule, the most wanted first. */
    private static List<Attempt> attempts(Slots slots, Search search) {
        boolean floats =
                slots.factors().stream().anyMatch(factor -> factor.type().isFloat());
        List<Attempt> attempts = new ArrayList<>();
        Map<Variable, Value> cautious = slots.ties(true, true, slots.factors());
        Map<Variable, Value> tied = slots.ties(true, true, Set.of());
        if (floats && cautious.values().stream().anyMatch(Variable.class::isInstance)) {
            attempt(slots, cautious, null, search).ifPresent(attempts::add);
        }
        Optional<Attempt> middle = attempts.stream().anyMatch(Attempt::succeeded)
                ? Optional.empty()
                : labelled(slots, attempts, search).or(() -> attempt(slots, tied, null, search));
        middle.ifPresent(attempts::add);
        Map<Variable, Value> free = slots.ties(false, false, middle.isEmpty() ? slots.factors() : Set.of());
        if (!attempts.isEmpty() && !free.equals(attempts.getLast().ties())) {
            attempt(
                            slots,
                            free,
                            attempts.reversed().stream()
                                    .filter(Attempt::succeeded)
                                    .findFirst()
                                    .orElse(attempts.getLast()),
                            search)
                    .ifPresent(attempts::add);
        }
        if (!floats && !cautious.equals(tied) && attempts.stream().noneMatch(Attempt::succeeded)) {
            attempt(slots, cautious, null, search).ifPresent(attempts::add);
        }
        return attempts.reversed().stream().filter(Attempt::succeeded).toList();
    }

    /**
     * A switch often folds because of its very labels, so they stay literal at first. Where that gives a rule, it joins the
     * attempts, and the one with symbolic labels must beat it.
     */
    private static Optional<Attempt> labelled(Slots slots, List<Attempt> attempts, Search search) {
        Map<Variable, Value> ties = slots.ties(false, true, slots.labels());
        Optional<Attempt> literal =
                slots.labels().isEmpty() || ties.values().stream().noneMatch(Variable.class::isInstance)
                        ? Optional.empty()
                        : attempt(slots, ties, null, search).filter(Attempt::succeeded);
        literal.ifPresent(attempts::add);
        return literal.flatMap(
                narrower -> attempt(slots, slots.ties(false, true, Set.of()), narrower, WORTH_FREEING_LABELS, search));
    }

    /** One way to tie the source's constants, with its table and the rule learned from that. */
    private record Attempt(Map<Variable, Value> ties, Sketch sketch, Table table, Optional<Learner.Learned> learned) {
        boolean succeeded() {
            return learned.isPresent();
        }

        Attempt plainest(Slots slots, Search search) {
            return new Attempt(
                    ties,
                    sketch,
                    table,
                    search.inTime(() -> Learner.plainInPlaceOf(
                                    learned.orElseThrow(), table, slots.rows(sketch), search.prover()))
                            .or(() -> learned));
        }

        Candidate finish(Search search) {
            Rule flagged = TargetFlags.restore(
                    learned.orElseThrow().rule(), sketch.rule().target(), search);
            return SymbolizeConstants.finish(
                    search.inTime(() -> AddressFlags.regained(flagged, sketch, search))
                            .orElse(flagged),
                    search);
        }
    }

    /** The rows of a narrower attempt are the typical ones, and its rule is the one to beat. */
    private static Optional<Attempt> attempt(
            Slots slots, Map<Variable, Value> ties, @Nullable Attempt narrower, Search search) {
        return attempt(slots, ties, narrower, WORTH_FREEING, search);
    }

    private static Optional<Attempt> attempt(
            Slots slots, Map<Variable, Value> ties, @Nullable Attempt narrower, double margin, Search search) {
        return slots.sketch(ties, 2)
                .filter(_ -> search.hasTime()
                        && (!ties.isEmpty()
                                || (!slots.properTargetSlots().isEmpty() && search.failsWhenTiny(slots.rule()))))
                .map(sketch -> {
                    boolean saves = DropFlags.saves(sketch.rule());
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
                            .map(learned -> learned.coverage() * table.typicalShare() - learned.price() + margin)
                            .orElse(Double.NEGATIVE_INFINITY);
                    return new Attempt(
                            ties,
                            sketch,
                            table,
                            search.inTime(() -> new Learner(table, slots.rows(sketch), search.prover()).learn(floor))
                                    .filter(freer -> narrower == null || gains(freer, sketch, narrower)));
                });
    }

    /**
     * Whether freeing constants is worth what it costs. It is not where they take few values in a longer rule, or bring a patchwork of conditions.
     */
    private static boolean gains(Learner.Learned freer, Sketch sketch, Attempt narrower) {
        if (!narrower.succeeded()) {
            return true;
        }
        Rule before = narrower.learned().orElseThrow().rule();
        Rule after = freer.rule();
        long values = freer.cases().stream()
                .map(row -> Slots.departure(row, narrower.ties(), sketch))
                .distinct()
                .count();
        long growth = length(after) - length(before);
        return !freer.odd()
                && (values > FEW_VALUES || growth <= 1)
                && after.conditions().size() - before.conditions().size() < PATCHWORK
                && (!after.source().has(Op.SWITCH) || growth <= LABELS_GROWTH);
    }

    /** An equation that fixes a constant does not count, since it moves into the pattern. */
    private static long length(Rule rule) {
        return rule.conditions().stream()
                        .filter(each -> !(each instanceof Instruction test
                                && test.detail() == Relation.EQ
                                && test.operands().stream().anyMatch(Variable.class::isInstance)))
                        .count()
                + rule.target().instructions(Instruction::isConstant).size();
    }

    /** Why {@link #propose} found nothing. Empty where time ran out, or the rule has no constants but 0, 1 and -1. */
    public static Optional<String> obstacle(Rule rule, Search search) {
        Slots slots = slots(rule, search);
        if (!rule.constants().isEmpty() || !slots.hasProperLiteral() || !search.hasTime()) {
            return Optional.empty();
        }
        Optional<Sketch> sketch = slots.sketch(slots.ties(true, true, Set.of()), 2);
        if (sketch.isEmpty()) {
            return Optional.of("the fold has no likeness at tiny widths");
        }
        return search.inTime(() -> Optional.of(
                new Table(sketch.get(), _ -> List.of()).instances().findAny().isEmpty()
                        ? "at tiny widths, no constants were found for which a target of this shape is right"
                        : "other constants work too, but no short precondition and expressions for them were proved"));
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
        return Normalize.rule(Rule.of(Witness.instance(rule), Map.of()));
    }

    /** Where instructions are saved, the target's flags are a bonus that must not narrow the rule. */
    private static Sketch withoutTargetFlags(Sketch sketch) {
        return new Sketch(TargetFlags.without(sketch.rule(), _ -> true), sketch.symbols(), sketch.holes());
    }

    private static Candidate finish(Rule learned, Search search) {
        Rule rule = Equalities.inline(learned, search);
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
