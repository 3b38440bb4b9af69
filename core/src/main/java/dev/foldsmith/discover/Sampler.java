package dev.foldsmith.discover;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Samples;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses inputs on which the source is defined. Random inputs seldom tell two comparisons apart, so it also bisects to
 * the places where each of the source's conditions flips, and asks the solver for an outcome that it has not seen.
 */
final class Sampler {
    private static final int RANDOM_ROWS = 256;
    private static final int BISECTIONS = 12;
    private static final int MAX_CONDITIONS = 10;

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Term> inputs;
    private final Term defined;
    private final Term result;
    private final List<Term> conditions;
    private final Columns columns;
    private final long[] constants;
    private final List<Parameter> parameters;
    private final Type type;
    private final Effort effort;

    Sampler(Specification specification, Effort effort) {
        this.effort = effort;
        Function source = withAddressesAsIntegers(specification.source());
        parameters = source.parameters();
        type = source.returnType();
        Refinement refinement = new Refinement(Claim.of(new Pair(source, source, specification.layout())));
        inputs = source.variables().stream()
                .map(each -> refinement.input(each).getFirst().bits())
                .toList();
        defined = source.variables().stream()
                .map(each -> refinement.input(each).getFirst().poison().not())
                .reduce(refinement.defined(), Term::and);
        result = refinement.source().result().getFirst().bits();
        conditions = Stream.concat(
                        Stream.of(result, defined).filter(term -> term.width() == 1),
                        Terms.cone(List.of(result)).reversed().stream()
                                .filter(term -> term.width() == 1 && term.arity() == 2))
                .filter(term -> !term.isConstant())
                .distinct()
                .limit(MAX_CONDITIONS)
                .toList();
        columns = new Columns(List.of(result, defined), RANDOM_ROWS);
        constants = Graph.all(Literal.class, source.instructions()).stream()
                .mapToLong(each -> (each.type().isFloat() ? each.bits() : each.value()).longValue())
                .toArray();
    }

    /** Examples have no objects, so they keep an address's promises about wrapping alone. The proof is of the pointers. */
    private static Function withAddressesAsIntegers(Function source) {
        Substitution.Step step = (_, value) -> !(value instanceof Instruction each)
                ? value
                : switch (each.op()) {
                    case PTRTOINT, PTRTOADDR -> resized(each.operand(0), each.type(), Op.ZEXT);
                    case GETELEMENTPTR -> {
                        boolean signed = each.has(Flag.INBOUNDS) || each.has(Flag.NUSW);
                        Value offset = Instruction.of(
                                        Op.MUL,
                                        resized(each.operand(1), Type.I64, Op.SEXT),
                                        resized(each.operand(2), Type.I64, Op.ZEXT))
                                .withFlag(Flag.NSW, signed)
                                .withFlag(Flag.NUW, each.has(Flag.NUW));
                        yield Instruction.of(Op.ADD, each.operand(0), offset).withFlag(Flag.NUW, each.has(Flag.NUW));
                    }
                    default -> each;
                };
        return new Substitution(Map.of(), type -> type.equals(Type.PTR) ? Type.I64 : type, step).apply(source);
    }

    private static Value resized(Value value, Type type, Op extension) {
        return value.type().equals(type)
                ? value
                : Instruction.cast(type.bits() < value.type().bits() ? Op.TRUNC : extension, value, type);
    }

    /** The most telling rows come first. There are none where no defined input was found. */
    List<Example> examples() {
        List<long[]> plain = Stream.generate(this::randomRow).limit(RANDOM_ROWS).toList();
        List<List<Example>> groups = new ArrayList<>(List.of(label(plain)));
        List<long[]> known = new ArrayList<>(plain);
        for (Term condition : conditions) {
            groups.add(label(edges(condition, known)));
        }
        List<Example> telling = interleaved(groups);
        if (!telling.isEmpty()) {
            telling.addAll(label(Stream.generate(() -> neighbour(pick(telling).inputs()))
                    .limit(2 * RANDOM_ROWS)
                    .toList()));
        }
        Set<List<Long>> seen = new HashSet<>();
        return telling.stream()
                .filter(each -> seen.add(Arrays.stream(each.inputs()).boxed().toList()))
                .toList();
    }

    /** A counterexample, then rows near it and rows at which the result flips between it and the others. */
    List<Example> around(long[] row, List<Example> others) {
        List<long[]> rows = new ArrayList<>(List.of(row));
        if (result.width() == 1) {
            List<long[]> ends = draw(others).stream().map(Example::inputs).toList();
            rows.addAll(bisect(result, Collections.nCopies(BISECTIONS, row), ends));
        }
        Stream.generate(() -> neighbour(row)).limit(BISECTIONS).forEach(rows::add);
        return label(rows);
    }

    private static List<Example> interleaved(List<List<Example>> groups) {
        List<Example> all = new ArrayList<>();
        for (int i = 0; i < RANDOM_ROWS; i += 2) {
            for (List<Example> group : groups) {
                all.addAll(group.subList(Math.min(i, group.size()), Math.min(i + 2, group.size())));
            }
        }
        return all;
    }

    private List<long[]> edges(Term condition, List<long[]> known) {
        List<List<long[]>> sides = List.of(new ArrayList<>(), new ArrayList<>());
        long[] outcomes = evaluate(condition, known);
        long[] usable = evaluate(defined, known);
        for (int i = 0; i < outcomes.length; i++) {
            if (usable[i] == 1 || condition.equals(defined)) {
                sides.get((int) outcomes[i]).add(known.get(i));
            }
        }
        List<long[]> rows = new ArrayList<>();
        for (int outcome = 0; outcome < 2; outcome++) {
            if (sides.get(outcome).isEmpty()
                    && Solver.satisfy(defined.and(outcome == 1 ? condition : condition.not()), effort)
                            instanceof Answer.Found found) {
                long[] row = inputs.stream()
                        .mapToLong(input -> found.evaluate(input).longValue())
                        .toArray();
                sides.get(outcome).add(row);
                known.add(row);
                rows.add(row);
            }
        }
        if (sides.stream().noneMatch(List::isEmpty)) {
            List<long[]> from = draw(sides.getFirst());
            List<long[]> to = draw(sides.getLast());
            List<long[]> closest = bisect(condition, from, to);
            for (int i = 0; i < BISECTIONS; i++) {
                rows.addAll(List.of(closest.get(2 * i), closest.get(2 * i + 1), from.get(i), to.get(i)));
            }
        }
        return rows;
    }

    /** Moves each two rows together while the condition tells them apart. Every other pair goes the other way round. */
    private List<long[]> bisect(Term condition, List<long[]> from, List<long[]> to) {
        List<long[]> near = new ArrayList<>(from);
        List<long[]> far = new ArrayList<>(to);
        long[] outcomes = evaluate(condition, near);
        for (int step = inputs.stream().mapToInt(Term::width).max().orElse(0); step > 0; step--) {
            List<long[]> middles = IntStream.range(0, near.size())
                    .mapToObj(i -> middle(near.get(i), far.get(i), i % 2 == 0))
                    .toList();
            long[] between = evaluate(condition, middles);
            for (int i = 0; i < between.length; i++) {
                (between[i] == outcomes[i] ? near : far).set(i, middles.get(i));
            }
        }
        return IntStream.range(0, near.size())
                .boxed()
                .flatMap(i -> Stream.of(near.get(i), far.get(i)))
                .toList();
    }

    private long[] middle(long[] from, long[] to, boolean upwards) {
        long[] row = new long[from.length];
        Arrays.setAll(row, i -> {
            long mask = Examples.mask(inputs.get(i).width());
            long half = ((upwards ? to[i] - from[i] : from[i] - to[i]) & mask) >>> 1;
            return (upwards ? from[i] + half : from[i] - half) & mask;
        });
        return row;
    }

    private long[] randomRow() {
        long[] row = new long[inputs.size()];
        for (int i = 0; i < row.length; i++) {
            int width = inputs.get(i).width();
            row[i] = switch (random.nextInt(8)) {
                case 0, 1 ->
                    constants.length == 0
                            ? 0
                            : Samples.near(random, constants[random.nextInt(constants.length)], width);
                case 2 -> Samples.near(random, row[random.nextInt(i + 1)], width);
                case 3 -> random.nextLong(-8, 40) & Examples.mask(width);
                default -> Samples.next(random, width);
            };
            if (parameters.get(i).attributes().range() instanceof Attributes.Range(BigInteger low, BigInteger high)) {
                row[i] = within(row[i], low.longValue(), high.longValue(), Examples.mask(width));
            }
        }
        return row;
    }

    /** A value outside a range is wrapped into it, since few random values would hit a narrow one. */
    private static long within(long value, long low, long high, long mask) {
        long span = (high - low) & mask;
        return span == 0 ? value : (low + Long.remainderUnsigned((value - low) & mask, span)) & mask;
    }

    private long[] neighbour(long[] row) {
        long[] other = row.clone();
        if (row.length > 0) {
            int i = random.nextInt(row.length);
            int width = inputs.get(i).width();
            other[i] = random.nextBoolean()
                    ? row[i] ^ (1L << random.nextInt(width))
                    : Samples.near(random, row[i] + random.nextInt(-2, 3), width);
        }
        return other;
    }

    /** One item for each bisection. */
    private <T> List<T> draw(List<T> items) {
        return Stream.generate(() -> pick(items)).limit(BISECTIONS).toList();
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private List<Example> label(List<long[]> rows) {
        long[] usable = evaluate(defined, rows);
        long[] results = evaluate(result, rows);
        return IntStream.range(0, rows.size())
                .filter(i -> usable[i] == 1 && !isNan(results[i]))
                .mapToObj(i -> new Example(rows.get(i), results[i]))
                .toList();
    }

    /** Many NaNs may stand for one another, so such a result is no example. The proof decides. */
    private boolean isNan(long bits) {
        return type.isFloat()
                && Double.isNaN(Literal.ofBits(type, BigInteger.valueOf(bits)).real());
    }

    private long[] evaluate(Term term, List<long[]> rows) {
        long[] values = new long[rows.size()];
        long[] column = new long[RANDOM_ROWS];
        for (int first = 0; first < values.length; first += RANDOM_ROWS) {
            int count = Math.min(RANDOM_ROWS, values.length - first);
            for (int input = 0; input < inputs.size(); input++) {
                for (int row = 0; row < count; row++) {
                    column[row] = rows.get(first + row)[input];
                }
                columns.set(inputs.get(input), column, 0, count);
            }
            columns.run(count);
            System.arraycopy(columns.values(term), 0, values, first, count);
        }
        return values;
    }
}
