package dev.foldsmith.loop;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.semantics.Lane;
import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a function on many inputs side by side, by evaluating the terms of its steps. Each choice is zero. */
final class Runs {
    static final int LANES = 96;

    private final Map<String, Program> programs = new LinkedHashMap<>();
    private boolean chooses;

    /** One point's step, ready for evaluation. */
    private record Program(Machine.Place from, List<Lane> view, Machine.Step step, Columns columns) {}

    Runs(Machine machine, Supplier<Heap> heaps, Terms terms) {

        for (String point : Stream.concat(Stream.of(Points.ENTRY), machine.points.headers.stream())
                .toList()) {
            Machine.Place from = machine.anywhere(point, heaps.get());
            List<Lane> view = machine.view(from);
            Machine.Step step = machine.step(from, site -> {
                chooses = true;
                return terms.constant(site.width(), 0);
            });
            List<Term> roots = new ArrayList<>(List.of(step.undefined()));
            roots.addAll(parts(view));
            roots.addAll(from.heap().start().cells.keySet());
            for (Machine.Arrival arrival : step.arrivals()) {
                roots.add(arrival.taken());
                roots.addAll(parts(arrival.place().state()));
                arrival.place().heap().writes().forEach(write -> {
                    Collections.addAll(roots, write.guard(), write.address());
                    roots.addAll(parts(List.of(requireNonNull(write.written()))));
                });
            }
            programs.put(point, new Program(from, view, step, new Columns(roots, LANES)));
        }
    }

    static long mask(int width) {
        return -1L >>> (Long.SIZE - width);
    }

    /** The bits and the poison of each lane in turn. */
    static List<Term> parts(List<Lane> lanes) {
        List<Term> parts = new ArrayList<>(2 * lanes.size());
        lanes.forEach(lane -> Collections.addAll(parts, lane.bits(), lane.poison()));
        return parts;
    }

    /** Whether a run is only one of several that an input allows. */
    boolean chooses() {
        return chooses;
    }

    static void give(Columns columns, List<Sample> samples) {
        for (Term variable : samples.getFirst().values().keySet()) {
            columns.set(
                    variable,
                    samples.stream().mapToLong(sample -> sample.value(variable)).toArray(),
                    0,
                    samples.size());
        }
    }

    /** At most {@link #LANES} runs of at most so many steps. */
    List<Trace> run(List<Sample> samples, int steps, boolean recorded) {
        List<Trace> traces = samples.stream().map(Trace::new).toList();
        if (samples.isEmpty()) {
            return traces;
        }
        programs.values().forEach(program -> give(program.columns(), samples));
        for (boolean busy = true; busy; ) {
            busy = false;
            for (Program program : programs.values()) {
                int[] here = IntStream.range(0, traces.size())
                        .filter(lane -> {
                            Trace trace = traces.get(lane);
                            return trace.ending == Trace.Ending.UNFINISHED
                                    && trace.steps < steps
                                    && trace.point.equals(program.from().point());
                        })
                        .toArray();
                if (here.length > 0) {
                    busy = true;
                    evaluate(program, traces, here);
                    advance(program, traces, here, recorded);
                }
            }
        }
        return traces;
    }

    /** An address may depend on what is loaded, so it is evaluated again until no address changes. */
    private void evaluate(Program program, List<Trace> traces, int[] here) {
        Columns columns = program.columns();
        int count = traces.size();
        List<Term> state = parts(program.from().state());
        long[] column = new long[count];
        for (int part = 0; part < state.size(); part++) {
            for (int lane : here) {
                column[lane] = traces.get(lane).state[part];
            }
            columns.set(state.get(part), column, 0, count);
        }
        Map<Term, long[]> fetched = new HashMap<>();
        for (boolean stale = true; stale; ) {
            columns.run(count);
            stale = false;
            for (Map.Entry<Term, Lane> cell :
                    program.from().heap().start().cells.entrySet()) {
                long[] addresses = Arrays.copyOf(columns.values(cell.getKey()), count);
                if (!Arrays.equals(addresses, fetched.put(cell.getKey(), addresses))) {
                    stale = true;
                    long[] bits = new long[count];
                    long[] poison = new long[count];
                    for (int lane : here) {
                        Trace.Cell read = traces.get(lane)
                                .read(addresses[lane], cell.getValue().bits().width());
                        bits[lane] = read.bits();
                        poison[lane] = read.poison() ? 1 : 0;
                    }
                    columns.set(cell.getValue().bits(), bits, 0, count);
                    columns.set(cell.getValue().poison(), poison, 0, count);
                }
            }
        }
    }

    private void advance(Program program, List<Trace> traces, int[] here, boolean recorded) {
        Columns columns = program.columns();
        long[] undefined = columns.values(program.step().undefined());
        long[][] view = recorded ? values(columns, program.view()) : new long[0][];
        for (Machine.Arrival arrival : program.step().arrivals()) {
            long[] taken = columns.values(arrival.taken());
            long[][] state = values(columns, arrival.place().state());
            List<Heap.Access> writes = arrival.place().heap().writes();
            for (int lane : here) {
                Trace trace = traces.get(lane);
                if (undefined[lane] != 0) {
                    trace.ending = Trace.Ending.UNDEFINED;
                } else if (taken[lane] != 0) {
                    if (recorded) {
                        trace.visit(row(view, lane));
                    }
                    for (Heap.Access write : writes) {
                        if (columns.values(write.guard())[lane] != 0) {
                            Lane value = requireNonNull(write.written());
                            trace.write(
                                    columns.values(write.address())[lane],
                                    new Trace.Cell(
                                            columns.values(value.bits())[lane],
                                            columns.values(value.poison())[lane] != 0),
                                    value.bits().width());
                        }
                    }
                    trace.arrive(arrival.place().point(), row(state, lane));
                }
            }
        }
    }

    private static long[][] values(Columns columns, List<Lane> lanes) {
        return parts(lanes).stream().map(columns::values).toArray(long[][]::new);
    }

    private static long[] row(long[][] columns, int lane) {
        long[] row = new long[columns.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = columns[i][lane];
        }
        return row;
    }
}
