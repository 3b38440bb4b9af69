package dev.foldsmith.asm.stoke;

import dev.foldsmith.asm.check.Equivalence;
import dev.foldsmith.asm.isa.InitialState;
import dev.foldsmith.asm.isa.MachineState;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.ReadsAndWrites;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Samples;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inputs, what the source makes of them, and how far a program is from that. A counterexample joins them at the front. */
final class Tests {
    static final int CAPACITY = 64;
    /** Nearly every proposal fails on so few, so only those that don't are run on all. */
    static final int FIRST = 4;

    static final int MAX_GENES = 256;
    /** What stands for a value that the architecture leaves open. */
    static final long[] JUNK = new SplittableRandom(1).longs(CAPACITY, 0, 2).toArray();

    private static final int AT_FIRST = 32;
    /** Beyond so many draws, the source faults on too many inputs to have more tests. */
    private static final int MAX_DRAWS = 1000;
    /** The registers, flags and cells that one instruction can write. */
    private static final int MAX_OUTPUTS = 10;
    /** What a wrong result counts beside its wrong bits, so that one wrong bit is far from none. */
    private static final int WRONG = 6;

    /** The locations that must agree. */
    final long live;
    /** The registers whose values the source uses. */
    final long given;

    private final Locations locations;
    private final InitialState initial;
    private final Map<Integer, Term> results = new TreeMap<>();
    private final Term meant;
    private final int[] compared;
    private final long[] masks = new long[Long.SIZE];
    private final long[][] inputs = new long[Long.SIZE][CAPACITY];
    private final long[][] wanted = new long[Long.SIZE][CAPACITY];
    private final long[][] state = new long[Long.SIZE][];
    private final long[][][] buffers = new long[MAX_GENES][][];
    private final long discarded;
    private int count;
    private int added;

    Tests(Peephole subject, Locations locations, SplittableRandom random) {
        this.locations = locations;
        Equivalence query = new Equivalence(subject, false);
        MachineState source = query.source();
        this.initial = query.initial();
        this.discarded = locations.registers(Register.ZERO::equals);
        Places alive = subject.live();
        for (int location : locations.inputs()) {
            int word = location < Locations.FIRST_FLAG
                    ? locations.registers.get(location).word()
                    : Places.FIRST_FLAG + location - Locations.FIRST_FLAG;
            boolean variable = location < Locations.FIRST_FLAG
                    && (word >= Register.FIRST_VARIABLE || word == Register.ZERO.word());
            masks[location] = location >= Locations.FIRST_CELL
                    ? -1
                    : variable || !source.isUndefined(word).isZeroConstant() ? 0 : alive.mask(word);
            if (masks[location] != 0) {
                results.put(
                        location,
                        locations.term(
                                location, initial, source::word, span -> source.contents(span, source.accesses())));
            }
        }
        masks[Locations.FAULT] = 1;
        results.put(Locations.FAULT, source.faults());
        Term apart = initial.assumed();
        for (Locations.Cell one : locations.cells) {
            for (Locations.Cell other : locations.cells.subList(0, locations.cells.indexOf(one))) {
                apart = apart.and(one.in(initial).overlaps(other.in(initial)).not());
            }
        }
        this.meant = apart;
        this.compared = results.keySet().stream().mapToInt(Integer::intValue).toArray();
        this.live = IntStream.of(compared).mapToLong(location -> 1L << location).sum();
        Places read = ReadsAndWrites.inputs(
                        initial,
                        results.values().stream()
                                .filter(term -> term.arity() > 0)
                                .toList())
                .or(ReadsAndWrites.of(subject.source())
                        .reads()
                        .without(subject.isa().convention().preserved()));
        this.given = locations.registers(register -> read.meets(register.places())) | discarded;
        for (int draw = 0; draw < MAX_DRAWS && count < AT_FIRST; draw++) {
            put(count, draw(random, draw));
        }
        if (count < FIRST) {
            throw Refusal.unsupported(0, "a search on accesses that overlap in part");
        }
    }

    /** The first tests are plainly random, since edges agree too often by chance. */
    private long[] draw(SplittableRandom random, int draw) {
        long[] values = new long[Long.SIZE];

        for (int location : locations.inputs()) {
            int width = random.nextBoolean() ? Integer.SIZE : Long.SIZE;
            long earlier = given & ((1L << location) - 1);
            values[location] = draw < FIRST - 1
                    ? random.nextLong() << random.nextInt(4)
                    : random.nextInt(3) == 0 && earlier != 0
                            ? values[Moves.anyOf(earlier, random)]
                            : Samples.next(random, width) | (width == Long.SIZE ? 0 : random.nextLong() << width);
        }
        return values;
    }

    private Term input(int location, InitialState of) {
        return locations.term(location, of, of::word, of::contents);
    }

    /** Whether the inputs could become a test, which they cannot where cells overlap. */
    private boolean put(int lane, long[] values) {
        Map<Term, BigInteger> assigned = new HashMap<>();
        for (int location : locations.inputs()) {
            Terms.variables(List.of(input(location, initial))).reversed().stream()
                    .limit(1)
                    .forEach(variable -> assigned.put(
                            variable, variable.like(values[location]).value()));
        }
        Answer.Found test = new Answer.Found(assigned);
        if (test.evaluate(meant).signum() == 0) {
            return false;
        }
        for (int location : locations.inputs()) {
            inputs[location][lane] = test.evaluate(input(location, initial)).longValue();
        }
        results.forEach(
                (location, term) -> wanted[location][lane] = test.evaluate(term).longValue());
        count = Math.max(count, lane + 1);
        return true;
    }

    /** The test that it displaces from the front goes to the back. */
    boolean add(Answer.Found counterexample, InitialState of) {
        long[] values = new long[Long.SIZE];
        for (int location : locations.inputs()) {
            values[location] = counterexample.evaluate(input(location, of)).longValue();
        }
        int back = count < CAPACITY ? count : AT_FIRST + added++ % (CAPACITY - AT_FIRST);
        boolean joined = put(back, values);
        for (long[] column :
                joined ? Stream.concat(Stream.of(inputs), Stream.of(wanted)).toList() : List.<long[]>of()) {
            long displaced = column[FIRST - 1];
            column[FIRST - 1] = column[back];
            column[back] = displaced;
        }
        return joined;
    }

    int count() {
        return count;
    }

    /** The wrong bits for each of so many first tests, on average. Each gene comes with what is needed after it. */
    double error(Gene[] genes, long[] needed, int size, int lanes) {
        System.arraycopy(inputs, 0, state, 0, Long.SIZE);
        for (int i = 0; i < size; i++) {
            if (buffers[i] == null) {
                buffers[i] = new long[MAX_OUTPUTS][CAPACITY];
            }
            genes[i].row.code.run(genes[i].fields, needed[i] & ~discarded, state, buffers[i], lanes);
        }
        long[] faults = wanted[Locations.FAULT];
        int error = 0;
        for (int location : compared) {
            long[] got = state[location];
            long[] want = wanted[location];
            for (int lane = 0; lane < lanes; lane++) {
                long wrong = (got[lane] ^ want[lane])
                        & masks[location]
                        & (location == Locations.FAULT ? -1 : faults[lane] - 1);
                error += wrong == 0 ? 0 : WRONG + Long.bitCount(wrong);
            }
        }
        return (double) error / lanes;
    }
}
