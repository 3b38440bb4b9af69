package dev.foldsmith.learn;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tests a sketch at one choice of widths, on all its inputs or on a sample where they are too many. It also finds the
 * values of the holes that work for a row, by a sieve: each value that fails gives an input on which all others are run.
 */
final class SketchTester {
    /** All values of two inputs of 5 bits. */
    private static final int MAX_POINTS = 1024;
    /** The triviality of a row whose source is never defined, about which a rule may say anything. */
    static final int IRRELEVANT = -1;

    /** Most wrong constants fail on one of the first points, so those are run apart. */
    private static final int QUICK_POINTS = 32;
    /** After so many values of the holes in a row work, the others that are left are taken to work too. */
    static final int EXAMINED_SOLUTIONS = 3;
    /** What starting a run costs, in points. */
    private static final int RUN_OVERHEAD = 16;

    final Widths widths;
    final int[] symbolBits;
    final int[] holeBits;
    /** About the nanoseconds spent so far, counted in evaluations so that it does not depend on the machine. */
    long work;

    private final Refinement refinement;
    private final Term[] symbols;
    private final Term[] holes;
    private final List<Type> symbolTypes;
    private final boolean flaggedProduct;
    private final Term wrong;
    private final Term defined;
    private final List<Term[]> instructions = new ArrayList<>();
    /** For each case of the source's switches, whether it is taken. */
    private final List<Term> cases = new ArrayList<>();

    private final Term[] inputs;
    private final long[][] points;
    private final int count;
    private final int cost;
    private final Columns quick;
    private final Columns full;
    private @Nullable Columns sieve;

    SketchTester(Sketch sketch, Widths widths, Map<String, Literal> firstPoint) {
        Claim claim = TinyWidths.claim(sketch.rule(), widths).orElseThrow();
        this.widths = widths;
        this.refinement = new Refinement(claim);
        this.symbols = terms(sketch.symbols());
        this.holes = terms(sketch.holes());
        this.symbolTypes = sketch.symbols().stream()
                .map(symbol -> widths.resolve(symbol.type()))
                .toList();
        this.symbolBits = Arrays.stream(symbols).mapToInt(Term::width).toArray();
        this.holeBits = Arrays.stream(holes).mapToInt(Term::width).toArray();
        this.flaggedProduct = claim.pair()
                .source()
                .has(each -> each.op() == Op.MUL && !each.flags().isEmpty());
        this.wrong = refinement.suspect();
        this.defined = refinement.defined();
        List<Term> roots = new ArrayList<>(List.of(wrong, defined));
        for (Instruction instruction : claim.pair().source().instructions()) {
            if (instruction.type().leaves().size() == 1 && !instruction.isConstant()) {
                instructions.add(Stream.concat(Stream.of(instruction), instruction.operands().stream())
                        .map(value ->
                                refinement.source().lanes(value).getFirst().numeric())
                        .filter(term -> term.width() <= 64)
                        .toArray(Term[]::new));
                roots.addAll(List.of(instructions.getLast()));
            } else if (instruction.op() == Op.SWITCH) {
                List<Term> operands = instruction.operands().stream()
                        .map(value ->
                                refinement.source().lanes(value).getFirst().bits())
                        .toList();
                operands.stream()
                        .skip(1)
                        .forEach(label -> cases.add(operands.getFirst().eq(label)));
            }
        }
        roots.addAll(cases);
        List<Term> free = new ArrayList<>(Terms.variables(roots));
        free.removeAll(List.of(symbols));
        free.removeAll(List.of(holes));
        this.inputs = free.toArray(Term[]::new);
        this.points = Points.of(inputs, MAX_POINTS);
        this.count = inputs.length == 0 ? 1 : points[0].length;
        for (Variable variable : claim.pair().source().variables()) {
            int index = free.indexOf(refinement.input(variable).getFirst().bits());
            if (index >= 0 && firstPoint.containsKey(variable.name())) {
                points[index][0] = firstPoint.get(variable.name()).bits().longValue();
            }
        }
        this.quick = loaded(List.of(wrong), Math.min(count, QUICK_POINTS));
        this.full = loaded(roots, count);
        this.cost = quick.cost();
    }

    private Term[] terms(List<Variable> variables) {
        return variables.stream()
                .map(variable -> variable.withType(widths.resolve(variable.type())))
                .map(variable -> refinement.input(variable).getFirst().bits())
                .toArray(Term[]::new);
    }

    private Columns loaded(List<Term> roots, int lanes) {
        Columns columns = new Columns(roots, lanes);
        for (int i = 0; i < inputs.length; i++) {
            columns.set(inputs[i], points[i], 0, lanes);
        }
        return columns;
    }

    private int run(Columns columns, int lanes, long[] row, long[] fillings) {
        for (int i = 0; i < symbols.length; i++) {
            columns.set(symbols[i], row[i]);
        }
        for (int i = 0; i < holes.length; i++) {
            columns.set(holes[i], fillings[i]);
        }
        columns.run(lanes);
        work += (long) cost * (lanes + RUN_OVERHEAD);
        return columns.firstSet(wrong);
    }

    /** A point at which the target is wrong with these constants, or -1. */
    int refute(long[] row, long[] fillings) {
        int point = count > 2 * QUICK_POINTS ? run(quick, QUICK_POINTS, row, fillings) : -1;
        return point >= 0 ? point : run(full, count, row, fillings);
    }

    /** After a run that refuted nothing: how many of the source's instructions are constant or copy an operand, and how many cases are dead. */
    int triviality() {
        int first = full.firstSet(defined);
        if (first < 0) {
            return IRRELEVANT;
        }
        long[] live = full.values(defined);
        long defining = 0;
        for (int point = first; point < count; point++) {
            defining += live[point];
        }
        // A product that overflows on nearly all inputs fits many targets by accident, which counts as one more.
        int trivial = flaggedProduct && defining * defining <= count ? 1 : 0;
        for (Term[] instruction : instructions) {
            boolean copies = false;
            for (int operand = 0; operand < instruction.length && !copies; operand++) {
                long[] result = full.values(instruction[0]);
                long[] other = full.values(instruction[operand]);
                int point = first;
                while (point < count && (live[point] == 0 || result[point] == other[operand == 0 ? first : point])) {
                    point++;
                }
                copies = point == count && instruction[operand].width() == instruction[0].width();
            }
            trivial += copies ? 1 : 0;
        }
        for (Term each : cases) {
            long[] taken = full.values(each);
            trivial += IntStream.range(first, count).anyMatch(point -> (live[point] & taken[point]) != 0) ? 0 : 1;
        }
        return trivial;
    }

    /** The holes' values in a solution, which holds them side by side. */
    long[] fillings(int solution) {
        long[] values = new long[holes.length];
        for (int i = 0, shift = 0; i < holes.length; shift += holeBits[i++]) {
            values[i] = (solution >>> shift) & ((1L << holeBits[i]) - 1);
        }
        return values;
    }

    /** The solution that starts with these values of the holes, or -1 where one is poison. */
    int solution(long[] fillings) {
        int solution = 0;
        for (int i = fillings.length - 1; i >= 0; i--) {
            if (fillings[i] == Operator.POISON) {
                return -1;
            }
            solution = (solution << holeBits[i]) | (int) fillings[i];
        }
        return solution;
    }

    /** A row with the values of the holes that work for it. */
    Row solve(long[] row) {
        int[] alive = new int[1 << Arrays.stream(holeBits).sum()];
        Arrays.setAll(alive, i -> i);
        int remaining = alive.length;
        int accepted = 0;
        int triviality = 0;
        for (int streak = 0; accepted < remaining && streak < EXAMINED_SOLUTIONS; ) {
            // The picks are spread over the values, and avoid 0 and -1, whose failures sieve little.
            int pick = accepted + (int) ((remaining - accepted) * (0.38 + 0.3 * streak));
            int solution = alive[pick];
            int point = refute(row, fillings(solution));
            if (point >= 0) {
                remaining = remaining - accepted == 1 ? accepted : sieve(row, point, alive, accepted, remaining);
                streak = 0;
                continue;
            } else if (accepted == 0) {
                triviality = triviality();
            }
            alive[pick] = alive[accepted];
            alive[accepted++] = solution;
            streak = triviality == IRRELEVANT || accepted >= 4 * EXAMINED_SOLUTIONS ? EXAMINED_SOLUTIONS : streak + 1;
        }
        int exotic = triviality != IRRELEVANT && isExotic(row) ? 1 : 0;
        return new Row(this, row, Arrays.copyOf(alive, remaining), triviality + exotic);
    }

    /** Subnormal, infinite and NaN constants are a large part of a tiny format, and rare in programs. */
    private boolean isExotic(long[] row) {
        for (int i = 0; i < row.length; i++) {
            if (symbolTypes.get(i) instanceof Type.Fp format) {
                double magnitude = Math.abs(format.decode(row[i]));
                if (!Double.isFinite(magnitude) || (magnitude > 0 && Math.getExponent(magnitude) <= -format.bias())) {
                    return true;
                }
            }
        }
        return false;
    }

    private int sieve(long[] row, int point, int[] alive, int from, int to) {
        Columns columns = sieve == null ? new Columns(List.of(wrong), alive.length) : sieve;
        sieve = columns;
        for (int i = 0; i < symbols.length; i++) {
            columns.set(symbols[i], row[i]);
        }
        for (int i = 0; i < inputs.length; i++) {
            columns.set(inputs[i], points[i][point]);
        }
        long[] column = new long[to - from];
        for (int i = 0, shift = 0; i < holes.length; shift += holeBits[i++]) {
            long mask = (1L << holeBits[i]) - 1;
            for (int lane = 0; lane < column.length; lane++) {
                column[lane] = (alive[from + lane] >>> shift) & mask;
            }
            columns.set(holes[i], column, 0, column.length);
        }
        columns.run(column.length);
        work += (long) cost * (column.length / 2 + RUN_OVERHEAD);
        long[] failed = columns.values(wrong);
        int kept = from;
        for (int lane = 0; lane < column.length; lane++) {
            alive[kept] = alive[from + lane];
            kept += 1 - (int) failed[lane];
        }
        return kept;
    }
}
