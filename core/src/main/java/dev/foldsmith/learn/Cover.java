package dev.foldsmith.learn;

import dev.foldsmith.clock.Deadline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses conditions that keep every required row, exclude every bad one, and keep as much good weight as a short
 * precondition can: a greedy set cover, improved by taking conditions out and covering again.
 */
final class Cover {

    private final List<Batch> batches;
    private final Map<Long, Condition> pool = new LinkedHashMap<>();
    private final int[] required;
    private final int[] good;
    private final int[] proper;
    private int[] bad;
    private final double[] weights;
    private final double patchwork;

    /** A condition with the rows on which it holds, one word for each batch. */
    static final class Condition {
        final Expr expr;
        final double price;
        long[] holds;
        double promise;

        Condition(Expr expr, double price, long[] holds) {
            this.expr = expr;
            this.price = price;
            this.holds = holds;
        }
    }

    /** Conditions that exclude all bad rows, and the good weight that they keep. */
    record Solution(List<Condition> conditions, double coverage, double bonus, double price) {
        double score() {
            return coverage + bonus - price;
        }
    }

    Cover(List<Batch> batches) {
        this(batches, Tuning.PATCHWORK);
    }

    /** The price of a precondition grows with its square, by the given factor. */
    Cover(List<Batch> batches, double patchwork) {
        this.patchwork = patchwork;
        this.batches = new ArrayList<>(batches);
        required = indices(Batch.Standing.REQUIRED);
        proper = indices(Batch.Standing.GOOD);
        good = IntStream.concat(Arrays.stream(proper), Arrays.stream(indices(Batch.Standing.IDLE)))
                .toArray();
        bad = indices(Batch.Standing.BAD);
        weights = batches.stream().mapToDouble(batch -> batch.weight).toArray();
    }

    private int[] indices(Batch.Standing standing) {
        return IntStream.range(0, batches.size())
                .filter(i -> batches.get(i).standing == standing)
                .toArray();
    }

    List<Batch> batches() {
        return batches;
    }

    /** Adds rows that must be excluded. */
    void exclude(Batch batch) {
        batches.add(batch);
        bad = indices(Batch.Standing.BAD);
        for (Condition condition : pool.values()) {
            condition.holds = Arrays.copyOf(condition.holds, batches.size());
            condition.holds[batches.size() - 1] = batch.holds(condition.expr);
        }
    }

    private long[] everything() {
        long[] rows = new long[batches.size()];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = batches.get(i).all();
        }
        return rows;
    }

    private boolean keepsRequired(long[] holds) {
        for (int i : required) {
            if (holds[i] != batches.get(i).all()) {
                return false;
            }
        }
        return true;
    }

    /** What it is worth to lose none of some rows. */
    private double bonus(long[] holds, long[] among) {
        return !keeps(proper, holds, among)
                ? 0
                : Tuning.FOR_EXACTNESS + (keeps(good, holds, among) ? Tuning.FOR_IDLE_ROWS : 0);
    }

    private static boolean keeps(int[] batches, long[] holds, long[] among) {
        for (int i : batches) {
            if ((among[i] & ~holds[i]) != 0) {
                return false;
            }
        }
        return true;
    }

    private double weight(long[] rows, long[] among) {
        double sum = 0;
        for (int i : good) {
            sum += weights[i] * Long.bitCount(rows[i] & among[i]);
        }
        return sum;
    }

    private int badCount(long[] rows, long[] among) {
        int sum = 0;
        for (int i : bad) {
            sum += Long.bitCount(rows[i] & among[i]);
        }
        return sum;
    }

    /** Pools the cheap conditions, and of the others those that exclude most at the least loss. */
    void gather(Consumer<Atoms.Visitor> scan) {
        long[] all = everything();
        double totalGood = weight(all, all);
        int totalBad = badCount(all, all);
        PriorityQueue<Condition> promising =
                new PriorityQueue<>(Comparator.comparingDouble(condition -> condition.promise));
        Map<Long, Condition> found = new LinkedHashMap<>();
        scan.accept((holds, cost, expr) -> {
            if (!keepsRequired(holds)) {
                return;
            }
            double price = Tuning.PER_CONDITION + Tuning.PER_SIZE * cost;
            double kept = weight(holds, all);
            double promise = cost <= Tuning.ALWAYS_POOLED_SIZE
                    ? Double.MAX_VALUE
                    : (totalBad - badCount(holds, all))
                            / (totalGood - kept + price)
                            * (kept / totalGood + Tuning.NARROW_PROMISE);
            if (promise > 0 && (promising.size() < Tuning.POOL || promise > promising.element().promise)) {
                long hash = hash(holds);
                Condition same = found.getOrDefault(hash, pool.get(hash));
                if (same == null || same.price > price) {
                    Condition condition = new Condition(expr.get(), price, holds.clone());
                    condition.promise = promise;
                    found.put(hash, condition);
                    if (cost > Tuning.ALWAYS_POOLED_SIZE
                            && promising.add(condition)
                            && promising.size() > Tuning.POOL) {
                        Condition dropped = promising.remove();
                        found.remove(hash(dropped.holds), dropped);
                    }
                }
            }
        });
        pool.putAll(found);
    }

    private static long hash(long[] words) {
        return Evaluator.fingerprint(0, words);
    }

    /** The best conjunction found, if any excludes all bad rows. */
    Optional<Solution> solve() {
        Condition[] candidates = pool.values().toArray(Condition[]::new);
        Solution best = complete(List.of(), null, 1, candidates);
        for (Condition first : openings(candidates)) {
            best = better(best, complete(List.of(first), null, Tuning.OPENING_CAUTION, candidates));
        }
        for (int attempt = 0, stale = 0;
                best != null && stale < best.conditions().size() * 2 && attempt < Tuning.MAX_REPAIRS;
                attempt++) {
            List<Condition> rest = new ArrayList<>(best.conditions());
            // Each condition is taken out alone, and after a round without gain together with the next.
            Condition dropped = rest.remove(attempt % rest.size());
            if (stale >= best.conditions().size() && !rest.isEmpty()) {
                rest.remove(attempt % rest.size());
            }
            Solution next = better(best, complete(rest, dropped, Tuning.REPAIR_CAUTION, candidates));
            stale = next == best ? stale + 1 : 0;
            best = next;
        }
        return Optional.ofNullable(best);
    }

    /** The plainest conditions that exclude most. Greed passes them over, though a short precondition often starts with one. */
    private List<Condition> openings(Condition[] candidates) {
        long[] all = everything();
        return Arrays.stream(candidates)
                .filter(candidate -> candidate.price <= Tuning.PER_CONDITION)
                .sorted(Comparator.comparingDouble(candidate ->
                        (badCount(candidate.holds, all) + 1) / (weight(candidate.holds, all) + Tuning.ROUNDING)))
                .limit(Tuning.OPENINGS)
                .toList();
    }

    private static @Nullable Solution better(@Nullable Solution one, @Nullable Solution other) {
        return one == null || (other != null && other.score() > one.score() + Tuning.ROUNDING) ? other : one;
    }

    /**
     * Adds the condition that excludes most for its loss and price, and at each step also tries the best that ends it.
     *
     * @param caution how much the lost good rows count against the price
     */
    private @Nullable Solution complete(
            List<Condition> start, @Nullable Condition banned, double caution, Condition[] candidates) {
        List<Condition> chosen = new ArrayList<>(start);
        Solution best = null;
        while (chosen.size() <= Tuning.MAX_CONDITIONS) {
            Deadline.check();
            long[] kept = kept(chosen, null);
            int remaining = badCount(kept, kept);
            if (remaining == 0) {
                return better(best, trimmed(chosen));
            }
            double weight = weight(kept, kept);
            Condition greedy = null;
            Condition finishing = null;
            double greedyMerit = 0;
            double finishingMerit = Double.NEGATIVE_INFINITY;
            for (Condition candidate : candidates) {
                int left = badCount(candidate.holds, kept);
                if (left < remaining && candidate != banned) {
                    double loss = weight - weight(candidate.holds, kept);
                    double merit = (remaining - left)
                            / (caution * loss / (weight - loss + Tuning.LEAST_KEPT) + candidate.price);
                    if (merit > greedyMerit) {
                        greedyMerit = merit;
                        greedy = candidate;
                    }
                    double worth = (left == 0 ? bonus(candidate.holds, kept) : 0) - loss - candidate.price;
                    if (left == 0 && worth > finishingMerit) {
                        finishingMerit = worth;
                        finishing = candidate;
                    }
                }
            }
            if (finishing != null) {
                best = better(
                        best,
                        trimmed(Stream.concat(chosen.stream(), Stream.of(finishing))
                                .toList()));
            }
            if (greedy == null) {
                break;
            }
            chosen.add(greedy);
        }
        return best;
    }

    private long[] kept(List<Condition> conditions, @Nullable Condition except) {
        long[] kept = everything();
        for (Condition condition : conditions) {
            for (int i = 0; i < kept.length && condition != except; i++) {
                kept[i] &= condition.holds[i];
            }
        }
        return kept;
    }

    /** Without the conditions that the others make needless, so that none is implied by the rest. */
    private Solution trimmed(List<Condition> conditions) {
        List<Condition> needed = new ArrayList<>(conditions);
        for (Condition condition : conditions.stream()
                .sorted(Comparator.comparingDouble(each -> -each.price))
                .toList()) {
            long[] others = kept(needed, condition);
            if (badCount(others, others) == 0) {
                needed.remove(condition);
            }
        }
        long[] kept = kept(needed, null);
        double price = needed.stream().mapToDouble(condition -> condition.price).sum();
        return new Solution(needed, weight(kept, kept), bonus(kept, everything()), price * (1 + patchwork * price));
    }
}
