package dev.foldsmith.loop;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.clock.Deadline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How two functions are run together. The leader takes one step at a time. For each of its edges, the follower takes a fixed
 * number, and at the leader's exit it runs to its own. It is a guess from traces, which only a proof can confirm.
 *
 * @param partners the follower's point while the leader is at each of its own
 * @param lastSteps the most steps that the follower takes at the end
 * @param rows for each of the leader's headers, some joint views: the source's watched lanes, then the target's
 */
record Alignment(
        Machine leader,
        Map<Edge, Integer> steps,
        Map<String, String> partners,
        int lastSteps,
        Map<String, List<long[]>> rows) {
    /** A loop over four vectors of sixteen lanes does the work of 64 iterations, and a few steps enter and leave it. */
    private static final int MAX_STEPS = 70;

    private static final int MAX_REPLAYS = 3000;

    /** How many of the best are compared by their equalities, and how many of those are then worth a proof. */
    private static final int COMPARED = 10;

    private static final int TRIED = 2;

    /** A trace gives a row at its first and last few visits, and at one in so many of the others. */
    private static final int NEAR_END = 3;

    private static final int STRIDE = 37;

    record Edge(String from, String to) {}

    static List<Alignment> likeliest(LoopPair pair, Machine leader) {
        List<Replay> complete = new ArrayList<>();
        new Search(pair, leader, complete).extend(Map.of());
        boolean alone = (leader.isTarget ? pair.source : pair.target).points.headers.isEmpty();
        Comparator<Replay> tidy = Comparator.comparingInt(Replay::spread);
        List<Replay> best = complete.stream()
                .filter(each -> !each.memoryDiffers
                        && (alone || each.partners.values().stream().anyMatch(point -> !point.equals(Points.ENTRY))))
                .sorted(tidy)
                .limit(COMPARED)
                .toList();
        Map<Replay, Alignment> alignments = new LinkedHashMap<>();
        best.forEach(each -> alignments.put(each, new Replay(pair, leader, each.steps, true).alignment()));
        Map<Replay, Integer> equalities = new HashMap<>();
        alignments.forEach(
                (replay, alignment) -> equalities.put(replay, best.size() == 1 ? 0 : alignment.equalities(pair)));
        return best.stream()
                .sorted(tidy.thenComparingInt(each -> -equalities.getOrDefault(each, 0)))
                .limit(TRIED)
                .map(alignments::get)
                .toList();
    }

    private int equalities(LoopPair pair) {
        return rows.keySet().stream()
                .mapToInt(point -> invariant(pair, point).equalities().size())
                .sum();
    }

    /** What the rows suggest of the two functions while the leader is at a header. */
    Invariant invariant(LoopPair pair, String point) {
        String partner = requireNonNull(partners.get(point));
        return new Invariant(
                leader.isTarget ? new Features(pair, partner, point) : new Features(pair, point, partner),
                rows.getOrDefault(point, List.of()));
    }

    /** Tries the follower's steps edge by edge, in the order in which the traces meet the edges. */
    private static final class Search {
        private final LoopPair pair;
        private final Machine leader;
        private final List<Replay> complete;
        private int replays;

        Search(LoopPair pair, Machine leader, List<Replay> complete) {
            this.pair = pair;
            this.leader = leader;
            this.complete = complete;
        }

        void extend(Map<Edge, Integer> steps) {
            extend(new Replay(pair, leader, steps, false));
        }

        private void extend(Replay replay) {
            Edge open = replay.open;
            if (open == null) {
                complete.add(replay);
                return;
            }
            List<Replay> fitting = new ArrayList<>();
            for (int count = 0; count <= MAX_STEPS && replays++ < MAX_REPLAYS; count++) {
                Deadline.check();
                Map<Edge, Integer> steps = new HashMap<>(replay.steps);
                steps.put(open, count);
                Replay next = new Replay(pair, leader, steps, false);
                if (next.overruns) {
                    break;
                } else if (next.fits) {
                    fitting.add(next);
                }
            }
            // A follower that could go faster around a loop falls ever further behind.
            (open.from().equals(open.to()) ? fitting.reversed().stream().limit(2) : fitting.stream())
                    .forEach(this::extend);
        }
    }

    /** Walks each pair of traces together, as far as the steps are decided. */
    private static final class Replay {
        final Map<Edge, Integer> steps;

        @Nullable
        Edge open;

        boolean overruns;
        boolean fits = true;
        boolean memoryDiffers;
        private final Machine leader;
        private final boolean keepsRows;
        private final Map<String, String> partners = new LinkedHashMap<>(Map.of(Points.ENTRY, Points.ENTRY));
        private final Map<String, IntSummaryStatistics> leftOver = new HashMap<>();
        private final Map<String, List<long[]>> rows = new LinkedHashMap<>();
        private int openAt = Integer.MAX_VALUE;

        Replay(LoopPair pair, Machine leader, Map<Edge, Integer> steps, boolean keepsRows) {
            this.leader = leader;
            this.steps = steps;
            this.keepsRows = keepsRows;
            for (int i = 0; i < pair.sourceTraces.size() && fits; i++) {
                Trace source = pair.sourceTraces.get(i);
                Trace target = pair.targetTraces.get(i);
                walk(leader.isTarget ? target : source, leader.isTarget ? source : target);
            }
        }

        private void walk(Trace leading, Trace following) {
            int at = 0;
            for (int i = 1; i < leading.visits.size() && fits; i++) {
                Trace.Visit own = leading.visits.get(i);
                Edge edge = new Edge(leading.visits.get(i - 1).point(), own.point());
                Integer count = steps.get(edge);
                if (count == null) {
                    open = i < openAt ? edge : open;
                    openAt = Math.min(openAt, i);
                    return;
                }
                at += count;
                if (at >= following.visits.size()) {
                    overruns = following.ending == Trace.Ending.RETURNED;
                    fits = !overruns;
                    return;
                }
                Trace.Visit other = following.visits.get(at);
                fits = partners.computeIfAbsent(own.point(), _ -> other.point()).equals(other.point());
                memoryDiffers |= own.digest() != other.digest();
                if (keepsRows
                        && (i <= NEAR_END
                                || i >= leading.visits.size() - NEAR_END
                                || i % STRIDE == 0
                                || !rows.containsKey(own.point()))) {
                    rows.computeIfAbsent(own.point(), _ -> new ArrayList<>())
                            .add(leader.isTarget ? joined(other, own) : joined(own, other));
                }
            }
            if (fits && leading.ending == Trace.Ending.RETURNED && following.ending == Trace.Ending.RETURNED) {
                fits = following.visits.size() - at <= MAX_STEPS;
                leftOver.computeIfAbsent(leading.visits.getLast().point(), _ -> new IntSummaryStatistics())
                        .accept(following.visits.size() - at);
            }
        }

        private static long[] joined(Trace.Visit source, Trace.Visit target) {
            return LongStream.concat(Arrays.stream(source.view()), Arrays.stream(target.view()))
                    .toArray();
        }

        /** How much the follower's last steps vary. */
        int spread() {
            return leftOver.values().stream()
                    .mapToInt(each -> each.getMax() - each.getMin())
                    .sum();
        }

        Alignment alignment() {
            return new Alignment(
                    leader,
                    steps,
                    partners,
                    1
                            + leftOver.values().stream()
                                    .mapToInt(IntSummaryStatistics::getMax)
                                    .max()
                                    .orElse(1),
                    rows);
        }
    }
}
