package dev.foldsmith.parametric;

import dev.foldsmith.solve.Diagrams;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Covers all values of a few unknowns with findings, without a solver. It takes only conditions that bound one unknown,
 * or the difference of two. If their constants are at most {@code c}, then shortening each gap between a point's sorted
 * values to at most {@code c + 1} changes the truth of none. So the points with no longer gaps stand for all.
 */
final class Grid {
    /** Beyond this, Z3 finds the cases sooner. */
    private static final int MAX_POINTS = 20_000;

    private final Segments segments;
    private final Skeleton skeleton;
    private final int[] axes;
    private final int[] point;
    private final List<Word> inequalities;
    private final List<Linear> conditions = new ArrayList<>();
    /** The truths of the conditions at points that are ruled out. */
    private final Set<BitSet> done = new HashSet<>();

    private long longestGap = 1;

    private Grid(Segments segments, int unknowns) {
        this.segments = segments;
        this.skeleton = segments.skeleton();
        this.axes = segments.markers().stream()
                .flatMapToInt(marker -> Arrays.stream(marker.unknowns()))
                .distinct()
                .toArray();
        this.point = new int[unknowns];
        this.inequalities = skeleton.inequalities().stream()
                .filter(atom -> isDifference(atom.amount()))
                .toList();
        inequalities.forEach(atom -> add(atom.amount()));
    }

    /** Whether no point is left. The findings stay with the segments in any case. */
    static boolean covers(Segments segments, int unknowns) {
        try {
            return new Grid(segments, unknowns).cover();
        } catch (Diagrams.TooLarge _) {
            return false;
        }
    }

    /** A sweep may add conditions that call for a larger one. */
    private boolean cover() {
        long covered = 0;
        while (covered < longestGap) {
            covered = longestGap;
            long side = axes.length * covered;
            if (Math.pow(side + 1.0, axes.length) > MAX_POINTS || !sweep(0, (int) side)) {
                return false;
            }
        }
        return true;
    }

    private boolean isDifference(Linear form) {
        int[] unknowns = form.unknowns();
        return Arrays.stream(unknowns).allMatch(unknown -> Arrays.stream(axes).anyMatch(axis -> axis == unknown))
                && (unknowns.length == 1
                        || (unknowns.length == 2 && form.coefficient(unknowns[0]) == -form.coefficient(unknowns[1])));
    }

    private void add(Linear condition) {
        if (!conditions.contains(condition)) {
            conditions.add(condition);
            longestGap = Math.max(longestGap, Math.abs(condition.constant()) + 1);
            done.clear();
        }
    }

    /** Large values come first, since what holds of them often holds of small ones too. */
    private boolean sweep(int axis, int side) {
        if (axis == axes.length) {
            return done.contains(truths()) || exclude();
        }
        for (int value = side; value >= 0; value--) {
            point[axes[axis]] = value;
            if (!sweep(axis + 1, side)) {
                return false;
            }
        }
        return true;
    }

    private BitSet truths() {
        BitSet truths = new BitSet();
        for (int i = 0; i < conditions.size(); i++) {
            truths.set(i, conditions.get(i).at(point) >= 0);
        }
        return truths;
    }

    private boolean exclude() {
        Diagrams diagrams = skeleton.diagrams();
        int left = diagrams.and(
                skeleton.goal(),
                skeleton.cube(inequalities, atom -> atom.amount().at(point) >= 0));
        for (Segments.Finding finding : segments.findings()) {
            if (left != Diagrams.FALSE && finding.guard().stream().allMatch(form -> form.at(point) >= 0)) {
                left = diagrams.and(left, finding.guesses());
            }
        }
        if (left != Diagrams.FALSE) {
            Optional<Segments.Finding> found = segments.exclude(unknown -> BigInteger.valueOf(point[unknown]), left);
            if (found.isEmpty() || !found.get().guard().stream().allMatch(this::isDifference)) {
                return false;
            }
            found.get().guard().forEach(this::add);
        }
        done.add(truths());
        return true;
    }
}
