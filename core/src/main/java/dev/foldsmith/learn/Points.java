package dev.foldsmith.learn;

import dev.foldsmith.solve.Samples;
import dev.foldsmith.term.Term;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The inputs on which a sketch is tried. */
final class Points {
    private static final int FLAGGED = 24;

    private Points() {}

    /** A column for each variable: every combination in a shuffled order if there are few, then some with a flag set. */
    static long[][] of(Term[] variables, int limit) {
        SplittableRandom random = new SplittableRandom(2);
        int bits = Arrays.stream(variables)
                .filter(variable -> !variable.isRare())
                .mapToInt(Term::width)
                .sum();
        boolean exhaustive = bits < 31 && 1 << bits <= limit;
        int plain = exhaustive ? 1 << bits : limit;
        int count = plain + (Arrays.stream(variables).anyMatch(Term::isRare) && variables.length > 2 ? FLAGGED : 0);
        long[][] points = new long[variables.length][count];
        for (int point = 0; point < count; point++) {
            long code = point * 0x9E3779B1L;
            code ^= (code & (plain - 1)) >>> (bits / 2 + 1);
            long previous = 0;
            for (int i = 0; i < variables.length; i++) {
                int width = Math.min(variables[i].width(), 64);
                if (variables[i].isRare()) {
                    points[i][point] = point >= plain && random.nextInt(3) == 0 ? 1 : 0;
                } else if (exhaustive && point < plain) {
                    points[i][point] = code & ((1L << width) - 1);
                    code >>>= width;
                } else {
                    previous = random.nextInt(5) == 0
                            ? Samples.near(random, previous, width)
                            : Samples.next(random, width);
                    points[i][point] = previous;
                }
            }
        }
        return points;
    }
}
