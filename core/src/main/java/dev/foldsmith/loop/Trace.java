package dev.foldsmith.loop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a function. A lane is two numbers here: its bits, and 1 where it is poison. */
final class Trace {
    final Sample sample;
    final List<Visit> visits = new ArrayList<>();
    final Map<Long, Cell> written = new HashMap<>();
    String point = Points.ENTRY;

    /** Once it has returned, the result. */
    long[] state = {};

    Ending ending = Ending.UNFINISHED;
    int steps;

    /** It is the same for equal contents of memory. */
    private long digest;

    private int changes;
    private @Nullable Moment remembered;

    enum Ending {
        UNFINISHED,
        RETURNED,
        UNDEFINED,
        CYCLES
    }

    record Cell(long bits, boolean poison) {}

    /** The watched lanes at a point from which the function went on without undefined behaviour. */
    @SuppressWarnings("ArrayRecordComponent") // Visits are never compared.
    record Visit(String point, long[] view, long digest) {}

    @SuppressWarnings("ArrayRecordComponent") // Its parts are compared one by one.
    private record Moment(String point, long[] state, int changes) {}

    Trace(Sample sample) {
        this.sample = sample;
    }

    Cell read(long address, int width) {
        Cell cell = written.isEmpty() ? null : written.get(address);
        return cell != null ? cell : new Cell(sample.bits(address, width), sample.isPoison(address));
    }

    void write(long address, Cell cell, int width) {
        Cell old = read(address, width);
        digest += Sample.mix(address + Sample.mix(cell.bits())) - Sample.mix(address + Sample.mix(old.bits()));
        changes += old.equals(cell) ? 0 : 1;
        written.put(address, cell);
    }

    void visit(long[] view) {
        visits.add(new Visit(point, view, digest));
    }

    /** Finds a cycle by Brent's method: each state is compared with that after the last power of two of steps. */
    void arrive(String next, long[] values) {
        point = next;
        state = values;
        steps++;
        if (next.equals(Points.EXIT)) {
            ending = Ending.RETURNED;
        } else if (remembered != null
                && remembered.changes() == changes
                && remembered.point().equals(next)
                && Arrays.equals(remembered.state(), values)) {
            ending = Ending.CYCLES;
        } else if (Integer.bitCount(steps) == 1) {
            remembered = new Moment(next, values, changes);
        }
    }
}
