package dev.foldsmith.term;

import dev.foldsmith.clock.Deadline;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;

/**
 * Evaluates terms on many inputs at once, one array of {@code long}s for each term. What depends only on variables that
 * have one value in all lanes is computed once. Terms wider than 64 bits take a slow path.
 */
public final class Columns {
    private final Term[] program;
    private final int[] slots;
    private final int[][] arguments;
    private final long[][] narrow;
    private final BigInteger[][] wide;
    /** How many lanes of each slot hold its value, where that is the same in all; else -1. */
    private final int[] uniform;

    private final boolean[] slow;
    private int lanes;

    /** Every variable starts as zero. */
    public Columns(Collection<Term> roots, int capacity) {
        program = Terms.cone(roots).toArray(Term[]::new);
        slots = new int[program[program.length - 1].id + 1];
        Arrays.fill(slots, -1);
        arguments = new int[program.length][];
        narrow = new long[program.length][];
        wide = new BigInteger[program.length][];
        uniform = new int[program.length];
        slow = new boolean[program.length];
        for (int slot = 0; slot < program.length; slot++) {
            Term term = program[slot];
            slots[term.id] = slot;
            arguments[slot] = new int[term.args.length];
            slow[slot] = term.width > 64;
            for (int i = 0; i < term.args.length; i++) {
                arguments[slot][i] = slots[term.args[i].id];
                slow[slot] |= term.args[i].width > 64;
            }
            if (term.width > 64) {
                wide[slot] = new BigInteger[capacity];
            } else {
                narrow[slot] = new long[capacity];
            }
            store(slot, 0, term.isConstant() ? term.number : BigInteger.ZERO);
            uniform[slot] = 1;
        }
    }

    /** About the nanoseconds that one lane takes. */
    public int cost() {
        int cost = 0;
        for (boolean each : slow) {
            cost += each ? 40 : 1;
        }
        return cost;
    }

    private int slot(Term term) {
        return term.id < slots.length ? slots[term.id] : -1;
    }

    /** Gives a variable one value in all lanes. A variable that no root depends on is ignored. */
    public void set(Term variable, long value) {
        int slot = slot(variable);
        if (slot >= 0) {
            store(slot, 0, value);
            uniform[slot] = 1;
        }
    }

    /** Gives a variable a value for each lane. A variable wider than 64 bits takes them sign-extended. */
    public void set(Term variable, long[] values, int from, int count) {
        int slot = slot(variable);
        if (slot >= 0) {
            if (variable.width <= 64) {
                System.arraycopy(values, from, narrow[slot], 0, count);
            } else {
                for (int lane = 0; lane < count; lane++) {
                    store(slot, lane, values[from + lane]);
                }
            }
            uniform[slot] = -1;
        }
    }

    /** Gives a variable its value in one lane. All other lanes must be given too. */
    public void set(Term variable, int lane, BigInteger value) {
        store(slot(variable), lane, Exact.wrap(value, variable.width));
        uniform[slot(variable)] = -1;
    }

    private void store(int slot, int lane, long value) {
        if (program[slot].width > 64) {
            wide[slot][lane] = Exact.wrap(BigInteger.valueOf(value), program[slot].width);
        } else {
            narrow[slot][lane] = value;
        }
    }

    private void store(int slot, int lane, BigInteger value) {
        if (program[slot].width > 64) {
            wide[slot][lane] = value;
        } else {
            narrow[slot][lane] = value.longValue();
        }
    }

    private BigInteger load(int slot, int lane) {
        return program[slot].width > 64 ? wide[slot][lane] : Exact.wrap(BigInteger.valueOf(narrow[slot][lane]), 64);
    }

    public void run(int count) {
        lanes = count;
        for (int slot = 0; slot < program.length; slot++) {
            if (slot % Terms.CHECK_INTERVAL == 0) {
                Deadline.check();
            }
            int[] in = arguments[slot];
            if (in.length == 0) {
                continue;
            }
            int a = in[0];
            int b = in[in.length / 2];
            int c = in[in.length - 1];
            boolean varies = (uniform[a] | uniform[b] | uniform[c]) < 0;
            if (varies) {
                spread(a);
                spread(b);
                spread(c);
            }
            uniform[slot] = varies ? -1 : 1;
            Term term = program[slot];
            if (!slow[slot]) {
                Kernels.run(term, varies ? count : 1, narrow[slot], narrow[a], narrow[b], narrow[c]);
                continue;
            }
            for (int lane = 0; lane < (varies ? count : 1); lane++) {
                BigInteger result = Exact.apply(
                        term.kind,
                        term.width,
                        term.offset(),
                        program[a].width,
                        load(a, lane),
                        load(b, lane),
                        load(c, lane));
                store(slot, lane, result);
            }
        }
    }

    private void spread(int slot) {
        if (uniform[slot] > 0 && uniform[slot] < lanes) {
            if (program[slot].width > 64) {
                Arrays.fill(wide[slot], uniform[slot], lanes, wide[slot][0]);
            } else {
                Arrays.fill(narrow[slot], uniform[slot], lanes, narrow[slot][0]);
            }
            uniform[slot] = lanes;
        }
    }

    /** The last run's values of a term of at most 64 bits. The next run overwrites the array. */
    public long[] values(Term term) {
        spread(slot(term));
        return narrow[slot(term)];
    }

    public BigInteger value(Term term, int lane) {
        spread(slot(term));
        return load(slot(term), lane);
    }

    /** The first lane of the last run in which a term is not zero, or -1. */
    public int firstSet(Term term) {
        long[] values = values(term);
        for (int lane = 0; lane < lanes; lane++) {
            if (values[lane] != 0) {
                return lane;
            }
        }
        return -1;
    }
}
