package dev.foldsmith.learn;

import dev.foldsmith.ir.Type;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Tests candidates for a hole on a few telling rows. An operator is looked up in its table, so a candidate is refuted in
 * nanoseconds and before it is built. Values are ints here, with -1 for poison.
 */
final class Probes {
    private final List<HoleGoal> goals;
    /** For each probe, whether each value is allowed, poison first. */
    private final boolean[][] allows;

    private final Map<Expr, int[]> values = new HashMap<>();
    private final IdentityHashMap<Operator, Operator.Meaning[]> meanings = new IdentityHashMap<>();

    Probes(List<HoleGoal> goals, Type type) {
        this.goals = goals;
        this.allows = goals.stream()
                .flatMap(goal -> goal.allowed.stream().map(allowed -> {
                    boolean[] flags =
                            new boolean[(1 << goal.widths.resolve(type).bits()) + 1];
                    allowed.stream().forEach(value -> flags[value + 1] = true);
                    return flags;
                }))
                .toArray(boolean[][]::new);
    }

    int count() {
        return allows.length;
    }

    int[] values(Expr expr) {
        return values.computeIfAbsent(expr, _ -> {
            int[] all = new int[allows.length];
            int at = 0;
            for (HoleGoal goal : goals) {
                for (long value : goal.column(expr)) {
                    all[at++] = value == Operator.POISON ? -1 : (int) value;
                }
            }
            return all;
        });
    }

    Operator.Meaning[] meanings(Operator operator) {
        return meanings.computeIfAbsent(
                operator,
                _ -> goals.stream()
                        .flatMap(goal -> goal.rows.stream().map(_ -> goal.meaning(operator)))
                        .toArray(Operator.Meaning[]::new));
    }

    int misses(Expr expr) {
        int[] own = values(expr);
        int misses = 0;
        for (int row = 0; row < own.length; row++) {
            misses += allows[row][own[row] + 1] ? 0 : 1;
        }
        return misses;
    }

    /** Whether an operator on these operands misses at most so many probes, and hits early on, as any good one does. */
    boolean passes(Operator.Meaning[] meaning, int[] left, int[] right, int allowed) {
        int misses = 0;
        for (int row = 0; row < left.length; row++) {
            short[] results = meaning[row].table;
            int value = (left[row] | right[row]) < 0 || results.length == 0
                    ? -1
                    : results[left[row] | (right[row] << meaning[row].firstBits)];
            if (!allows[row][value + 1] && (++misses > allowed || (misses > Tuning.OPENING_MISSES && misses > row))) {
                return false;
            }
        }
        return true;
    }
}
