package dev.foldsmith.search;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Sketch;
import dev.foldsmith.learn.Table;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The literals of a rule as constants of their own, from which sketches are made by tying some and keeping others. */
final class Slots {
    private static final Set<Op> PLACING = EnumSet.of(Op.GETELEMENTPTR, Op.SHL, Op.LSHR, Op.ASHR);

    private final Rule rule;
    private final List<Variable> source = new ArrayList<>();
    private final List<Variable> target = new ArrayList<>();
    private final Map<String, Literal> binding = new TreeMap<>();
    private final Set<Variable> bounds = new HashSet<>();
    /** The slots that say where bits lie, and not what they are. */
    private final Set<Variable> places = new HashSet<>();

    /** The operation that reads each slot. */
    private final Map<Value, Op> readers = new HashMap<>();

    private final Claim claim;

    /** Where the source lies in other instances that the rule should cover. */
    private final List<Coverage.Place> others = new ArrayList<>();

    /** The rule has no symbolic constants. An instruction that both functions share has its slots once. */
    Slots(Rule rule, Pair shared) {
        this.rule = rule;
        List<Variable> into = new ArrayList<>();
        Substitution slotted =
                Substitution.each((_, value) -> value instanceof Instruction instruction && !instruction.isConstant()
                        ? slotted(instruction, into)
                        : value);
        List<Value> conditions = slotted.apply(rule.conditions());
        bounds.addAll(into);
        Function from = slotted.apply(shared.source());
        source.addAll(into);
        into.clear();
        Function to = slotted.apply(shared.target());
        target.addAll(into);
        List<Parameter> added = Stream.concat(source.stream(), target.stream())
                .map(Parameter::of)
                .toList();
        claim = new Claim(new Pair(from.adding(added), to.adding(added), shared.layout()), conditions);
    }

    /**
     * An element size takes the type of its index, so that the two can be multiplied, and a lane number that of its
     * vector. In the source, a constant offset in bytes is one slot.
     */
    private Value slotted(Instruction instruction, List<Variable> into) {
        List<Value> operands = new ArrayList<>(instruction.operands());
        for (int i = 0; i < operands.size(); i++) {
            boolean elementSize = instruction.op() == Op.GETELEMENTPTR && i == 2;
            if ((elementSize || isLaneOfBoth(instruction, i)) && operands.get(i) instanceof Literal size) {
                Type type = elementSize
                        ? operands.get(1).type()
                        : operands.get(0).type().scalar();
                boolean fits = type instanceof Type.Var
                        && type.isInteger()
                        && size.value().bitLength()
                                < rule.instanceWidths().resolve(type).bits()
                        && !(elementSize && size.is(1) && operands.get(1).isConstant() && source.isEmpty());
                operands.set(i, fits ? slot(Literal.of(type, size.value()), into) : size);
            } else if (!instruction.isSizeOperand(i)) {
                operands.set(i, slot(operands.get(i), into));
            }
            readers.put(operands.get(i), instruction.op());
            boolean place = instruction.isLaneNumber(i) || (i > 0 && PLACING.contains(instruction.op()));
            if (place && operands.get(i) instanceof Variable slot) {
                places.add(slot);
            }
        }

        return instruction.withOperands(operands);
    }

    /** A lane number can only be symbolic where the target passes it on. */
    private boolean isLaneOfBoth(Instruction instruction, int index) {
        return instruction.isLaneNumber(index)
                && Stream.of(rule.source(), rule.target())
                        .allMatch(function -> function.has(other -> other.op() == instruction.op()
                                && other.operand(index).equals(instruction.operand(index))));
    }

    private Value slot(Value value, List<Variable> into) {
        if (value instanceof Value.Aggregate aggregate) {
            return aggregate.isSplat()
                    ? Value.Aggregate.splat(
                            aggregate.type(), slot(aggregate.elements().getFirst(), into))
                    : new Value.Aggregate(
                            aggregate.type(),
                            aggregate.elements().stream()
                                    .map(element -> slot(element, into))
                                    .toList());
        } else if (value instanceof Literal literal && literal.type() instanceof Type.Var) {
            into.add(Variable.symbol("K" + binding.size(), literal.type()));
            binding.put(
                    into.getLast().name(), new Literal(rule.instanceWidths().resolve(literal.type()), literal.value()));
            return into.getLast();
        }
        return value;
    }

    /** From now on, slots count as equal or fixed only where they are so in each of these that has the source's shape. */
    void compareWith(List<Pair> instances) {
        Rule open =
                new Rule(claim.pair(), claim.conditions(), List.of(), rule.instanceWidths(), binding, Evidence.NONE);
        instances.stream()
                .flatMap(instance -> Coverage.place(open, instance).stream())
                .filter(place -> source.stream().allMatch(slot -> place.values().get(slot.name()) instanceof Literal))
                .forEach(others::add);
    }

    /** The rows that a rule must keep for the other instances' sake, after that of its own. Empty where there are none. */
    Map<Widths, List<long[]>> rows(Sketch sketch) {
        Map<Widths, List<long[]>> rows = new LinkedHashMap<>();
        if (!others.isEmpty() && rule.instanceWidths().largest() <= Long.SIZE) {
            Stream.concat(Stream.of(new Coverage.Place(rule.instanceWidths(), Map.copyOf(binding))), others.stream())
                    .filter(place -> place.widths().largest() <= Long.SIZE
                            && sketch.rule().at(place.widths()).isPresent())
                    .forEach(place -> rows.computeIfAbsent(place.widths(), _ -> new ArrayList<>())
                            .add(sketch.symbols().stream()
                                    .mapToLong(
                                            slot -> valueAt(place, slot).bits().longValue())
                                    .toArray()));
        }
        return rows;
    }

    private Literal valueAt(Coverage.Place place, Variable slot) {
        return place.values().get(slot.name()) instanceof Literal literal ? literal : value(slot);
    }

    private boolean varies(Variable slot) {
        return others.stream()
                .anyMatch(place ->
                        !valueAt(place, slot).value().equals(value(slot).value()));
    }

    private boolean differElsewhere(Variable one, Variable other) {
        return source.contains(one)
                && source.contains(other)
                && others.stream().anyMatch(place -> !valueAt(place, one).equals(valueAt(place, other)));
    }

    Rule rule() {
        return rule;
    }

    Literal value(Variable slot) {
        return requireNonNull(binding.get(slot.name()));
    }

    /** An infinity that a float is compared with is as special as 0 is. */
    private boolean isTrivial(Variable slot) {
        Literal value = value(slot);
        return !bounds.contains(slot)
                && (value.is(0)
                        || (value.type().isInteger()
                                ? value.is(1) || value.is(-1)
                                : readers.get(slot) == Op.FCMP && Double.isInfinite(value.real())));
    }

    private Literal literal(Variable slot) {
        return new Literal(slot.type(), value(slot).value());
    }

    /** What stands in each of the source's slots: itself, an earlier equal one where tied, or 0, 1 or -1 where kept. */
    Map<Variable, Value> ties(boolean tied, boolean keepTrivial, Set<Variable> kept) {
        Map<Variable, Value> ties = new LinkedHashMap<>();
        for (Variable slot : source) {
            Variable first =
                    tied && !bounds.contains(slot) ? firstEqual(slot, source).orElse(slot) : slot;
            ties.put(
                    slot,
                    ((keepTrivial && isTrivial(slot)) || kept.contains(first) || kept.contains(slot)) && !varies(slot)
                            ? literal(slot)
                            : first);
        }
        return ties;
    }

    /** The target's slots that hold neither 0, 1 nor -1. */
    List<Variable> properTargetSlots() {
        return target.stream().filter(slot -> !isTrivial(slot)).toList();
    }

    /** The source's integers but for 0, 1 and -1: each set of equal ones, and then each of those alone. */
    List<List<Variable>> groups() {
        List<Variable> proper = source.stream()
                .filter(slot -> slot.type().isInteger() && !isTrivial(slot) && !bounds.contains(slot))
                .toList();
        return Stream.concat(
                        proper.stream()
                                .map(slot -> proper.stream()
                                        .filter(other -> value(other).equals(value(slot)))
                                        .toList()),
                        proper.stream().map(List::of))
                .distinct()
                .toList();
    }

    /** The rule with these values in some slots, and its literals in the others. */
    Rule rule(Map<Variable, Value> chosen) {
        Map<Variable, Value> all = new LinkedHashMap<>();
        Stream.concat(source.stream(), target.stream())
                .forEach(slot -> all.put(slot, chosen.getOrDefault(slot, literal(slot))));
        return sketchOf(all).rule();
    }

    boolean hasProperLiteral() {
        return !source.stream().allMatch(this::isTrivial);
    }

    /** The source's factors and divisors, which make proofs hard where they are symbolic. */
    Set<Variable> factors() {
        return claim.pair().source().instructions().stream()
                .filter(each -> each.op().isDivision()
                        || each.op() == Op.FDIV
                        || each.op().multiplies())
                .flatMap(each -> each.operands().stream())
                .filter(source::contains)
                .map(Variable.class::cast)
                .collect(Collectors.toSet());
    }

    /** The labels of the source's switches. */
    Set<Variable> labels() {
        return source.stream().filter(slot -> readers.get(slot) == Op.SWITCH).collect(Collectors.toSet());
    }

    /** The equal constant of the source that a target's stands for: one in the same role if there is any, as a label needs. */
    private Optional<Variable> counterpart(Variable slot) {
        Op role = readers.get(slot);
        return firstEqual(
                        slot,
                        source.stream()
                                .filter(other -> readers.get(other) == role)
                                .toList())
                .or(() -> role == Op.SWITCH && !labels().isEmpty() ? Optional.empty() : firstEqual(slot, source));
    }

    private Optional<Variable> firstEqual(Variable slot, List<Variable> among) {
        return among.stream()
                .filter(other ->
                        !bounds.contains(other) && value(other).equals(value(slot)) && !differElsewhere(slot, other))
                .findFirst();
    }

    /**
     * The sketch with the most holes that a table can be made for, up to a limit. To spare holes, the target's equal
     * constants are tied, then those equal to one of the source's are taken to be that, then 0, 1 and -1 are kept.
     */
    Optional<Sketch> sketch(Map<Variable, Value> ties, int maxHoles) {
        for (int thrift = 0; thrift <= 4; thrift++) {
            Map<Variable, Value> all = new LinkedHashMap<>(ties);
            for (Variable slot : target) {
                Optional<Value> inSource = counterpart(slot).map(ties::get);
                boolean borrowed = inSource.isPresent() && thrift >= (isTrivial(slot) ? 3 : 2);
                all.put(
                        slot,
                        borrowed
                                ? inSource.get()
                                : (thrift >= 3 && isTrivial(slot)) || thrift == 4
                                        ? literal(slot)
                                        : thrift >= 1 ? firstEqual(slot, target).orElse(slot) : slot);
            }
            Sketch sketch = sketchOf(all);
            if (sketch.holes().size() <= (thrift < 3 ? maxHoles : 3)
                    && !Table.widths(sketch).isEmpty()) {
                return Optional.of(sketch);
            }
        }
        return Optional.empty();
    }

    /** The sketch in which offsets, sizes and shift amounts stay literal, and all other constants are free. */
    Optional<Sketch> sketchOfData() {
        Map<Variable, Value> all = new LinkedHashMap<>();
        for (Variable slot : source) {
            all.put(slot, places.contains(slot) || bounds.contains(slot) ? literal(slot) : slot);
        }
        for (Variable slot : target) {
            all.put(slot, places.contains(slot) ? literal(slot) : slot);
        }
        return Optional.of(sketchOf(all)).filter(sketch -> !sketch.symbols().isEmpty());
    }

    private Sketch sketchOf(Map<Variable, Value> all) {
        Claim tied = claim.substitute(Substitution.of(all));
        Rule open = new Rule(tied.pair(), tied.conditions(), List.of(), rule.instanceWidths(), binding, Evidence.NONE);
        return new Sketch(
                open,
                source.stream().filter(slot -> slot.equals(all.get(slot))).toList(),
                target.stream().filter(slot -> slot.equals(all.get(slot))).toList());
    }

    /** A row of a sketch with these ties, as a row of a freer one. */
    static long[] spread(long[] row, Sketch narrow, Map<Variable, Value> ties, Sketch wide, Widths widths) {
        return wide.symbols().stream()
                .mapToLong(slot -> ties.get(slot) instanceof Literal kept
                        ? new Literal(widths.resolve(slot.type()), kept.value())
                                .bits()
                                .longValue()
                        : row[narrow.symbols().indexOf((Variable) requireNonNull(ties.get(slot)))])
                .toArray();
    }

    /** How a row of a freer sketch differs from what these ties ask for: its value where they keep a literal, and else an offset. */
    static List<Long> departure(long[] row, Map<Variable, Value> ties, Sketch wide) {
        List<Variable> symbols = wide.symbols();
        return IntStream.range(0, row.length)
                .mapToObj(i -> ties.get(symbols.get(i)) instanceof Variable first && symbols.contains(first)
                        ? row[i] - row[symbols.indexOf(first)]
                        : row[i])
                .toList();
    }
}
