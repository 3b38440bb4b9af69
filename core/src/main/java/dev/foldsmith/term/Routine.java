package dev.foldsmith.term;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A few narrow terms, compiled to run again and again on the caller's own columns. Unlike {@link Columns} it copies no
 * input, and heeds no deadline.
 */
public final class Routine {
    private final Term[] steps;
    /** For each step, the slots of its result and of its three arguments. */
    private final int[] slots;

    private final long[][] columns;
    private final int[] outputs;

    /** Every variable that the outputs read must be among the inputs. */
    public Routine(List<Term> inputs, List<Term> outputs, int capacity) {
        List<Term> all = Stream.concat(inputs.stream(), Terms.cone(outputs).stream())
                .distinct()
                .toList();
        this.steps = all.stream().filter(term -> term.arity() > 0).toArray(Term[]::new);
        this.slots = Stream.of(steps)
                .flatMap(
                        step -> Stream.of(step, step.args[0], step.args[step.arity() / 2], step.args[step.arity() - 1]))
                .mapToInt(all::indexOf)
                .toArray();
        this.outputs = outputs.stream().mapToInt(all::indexOf).toArray();
        this.columns = new long[all.size()][capacity];
        for (int slot = 0; slot < columns.length; slot++) {
            Arrays.fill(columns[slot], all.get(slot).number.longValue());
        }
    }

    public static boolean isNarrow(List<Term> outputs) {
        return Terms.cone(outputs).stream().allMatch(term -> term.width <= Long.SIZE);
    }

    /** The column is read at each run. */
    public void bind(int input, long[] column) {
        columns[input] = column;
    }

    public void run(int lanes) {
        for (int step = 0, at = 0; step < steps.length; step++, at += 4) {
            Kernels.run(
                    steps[step],
                    lanes,
                    columns[slots[at]],
                    columns[slots[at + 1]],
                    columns[slots[at + 2]],
                    columns[slots[at + 3]]);
        }
    }

    /** The next run overwrites the array. */
    public long[] output(int index) {
        return columns[outputs[index]];
    }
}
