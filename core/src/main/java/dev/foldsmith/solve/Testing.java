package dev.foldsmith.solve;

import dev.foldsmith.term.Columns;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Looks for values by evaluation. Only exhaustion can show that there are none. */
final class Testing {
    private static final int LANES = 64;

    private final Term goal;
    private final List<Term> variables = new ArrayList<>();
    private final List<Term> constants = new ArrayList<>();
    private final Columns columns;
    private final SplittableRandom random = new SplittableRandom(1);
    private final long[] column = new long[LANES];

    Testing(Term goal) {
        this.goal = goal;
        for (Term term : Terms.cone(List.of(goal))) {
            if (term.kind() == Term.Kind.VARIABLE) {
                variables.add(term);
            } else if (term.isConstant() && term.width() > 1) {
                constants.add(term);
            }
        }
        columns = new Columns(List.of(goal), LANES);
    }

    /** Tries every value, where that takes about the given time or less. */
    Answer exhaust(long nanos) {
        int bits = variables.stream().mapToInt(Term::width).sum();
        if (bits > 32 || ((long) columns.cost() << bits) > nanos) {
            return Answer.UNDECIDED;
        }
        int lanes = (int) Math.min(LANES, 1L << bits);
        for (long first = 0; first < 1L << bits; first += lanes) {
            int shift = 0;
            for (Term variable : variables) {
                long mask = (1L << variable.width()) - 1;
                if (1L << shift >= lanes) {
                    columns.set(variable, (first >>> shift) & mask);
                } else {
                    for (int lane = 0; lane < lanes; lane++) {
                        column[lane] = ((first + lane) >>> shift) & mask;
                    }
                    columns.set(variable, column, 0, lanes);
                }
                shift += variable.width();
            }
            if (run(lanes) instanceof Answer.Found found) {
                return found;
            }
        }
        return Answer.NONE;
    }

    Answer sampleFor(long nanos) {
        return sample((int) (nanos / (columns.cost() + 20L * variables.size())));
    }

    Answer sample(int count) {
        for (int done = 0; done < count; done += LANES) {
            for (Term variable : variables) {
                for (int lane = 0; lane < LANES; lane++) {
                    if (variable.width() > 64) {
                        columns.set(
                                variable,
                                lane,
                                BigInteger.valueOf(draw(64, column[lane]))
                                        .shiftLeft(random.nextBoolean() ? 0 : random.nextInt(variable.width())));
                    } else {
                        column[lane] = variable.isRare()
                                ? (random.nextInt(16) == 0 ? 1 : 0)
                                : draw(variable.width(), column[lane]);
                    }
                }
                if (variable.width() <= 64) {
                    columns.set(variable, column, 0, LANES);
                }
            }
            if (run(LANES) instanceof Answer.Found found) {
                return found;
            }
        }
        return Answer.UNDECIDED;
    }

    private long draw(int width, long previous) {
        int way = random.nextInt(8);
        if (way < 2 && !constants.isEmpty()) {
            return Samples.near(
                    random,
                    constants.get(random.nextInt(constants.size())).value().longValue(),
                    width);
        }
        return way == 2 ? Samples.near(random, previous, width) : Samples.next(random, width);
    }

    private Answer run(int lanes) {
        columns.run(lanes);
        int lane = columns.firstSet(goal);
        if (lane < 0) {
            return Answer.UNDECIDED;
        }
        Map<Term, BigInteger> values = new HashMap<>();
        variables.forEach(variable -> values.put(variable, columns.value(variable, lane)));
        return new Answer.Found(values);
    }
}
