package dev.foldsmith.parametric;

import dev.foldsmith.parametric.Frames.Stream;
import dev.foldsmith.solve.Diagrams;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One order of a circuit's markers, with what is known of the distances between them. It is made from one point, which
 * gives each unknown a value, and describes every point at which its guard holds.
 *
 * @param sameInputs a diagram which says that copies of a word at equal offsets are equal
 * @param guard forms that are not negative
 */
record Timeline(List<Segment> segments, int sameInputs, Set<Linear> guard) {
    /** Lengths up to this are told apart: a lowest bit, a highest bit, and any between them. */
    private static final int SHORT = 2;

    /** The time from a marker to the next: the length, or at least that. */
    record Segment(int marker, int length, boolean exact) {}

    /** How much of the point is kept. The less, the more points one run covers. */
    enum Detail {
        /** The order, where any two markers may coincide. */
        ORDER,
        /** Also which markers are apart, and which copies of a word coincide. */
        GAPS,
        /** Also each length that is short or bounded. */
        LENGTHS
    }

    static Timeline at(IntFunction<BigInteger> point, Circuit circuit, Detail detail, Diagrams diagrams) {
        Set<Linear> zeros = new LinkedHashSet<>();
        int sameInputs = detail == Detail.ORDER ? Diagrams.TRUE : sameInputs(point, circuit, diagrams, zeros);
        Set<Linear> guard = new LinkedHashSet<>(zeros);
        List<Linear> markers = circuit.markers();
        List<BigInteger> times =
                markers.stream().map(marker -> marker.at(point)).toList();
        List<Integer> order = IntStream.range(0, markers.size())
                .boxed()
                .sorted(Comparator.<Integer, BigInteger>comparing(times::get)
                        .thenComparingInt(marker -> rankInTie(markers.get(marker), markers)))
                .toList();
        List<Linear> sorted = order.stream().map(markers::get).toList();
        boolean[] pinned = pinned(sorted, detail == Detail.LENGTHS ? Integer.MAX_VALUE : 1, zeros);
        List<Segment> segments = new ArrayList<>();
        for (int i = 0; i + 1 < sorted.size(); i++) {
            BigInteger distance = times.get(order.get(i + 1)).subtract(times.get(order.get(i)));
            int shortened = distance.min(BigInteger.valueOf(SHORT + 1)).intValue();
            boolean exact = pinned[i] || (detail == Detail.LENGTHS && shortened <= SHORT);
            int length = exact
                    ? distance.intValueExact()
                    : switch (detail) {
                        case ORDER -> 0;
                        case GAPS -> Math.min(shortened, 1);
                        case LENGTHS -> shortened;
                    };
            segments.add(new Segment(order.get(i), length, exact));
            Linear slack = sorted.get(i + 1).minus(sorted.get(i)).plus(-length);
            guard.add(slack);
            if (exact) {
                guard.add(slack.times(-1));
            }
        }
        guard.removeIf(form -> form.isConstant() && form.constant() >= 0);
        return new Timeline(segments, sameInputs, guard);
    }

    /** Of markers that coincide, those go outermost that have a neighbour one bit away, to keep the two together. */
    private static int rankInTie(Linear marker, List<Linear> markers) {
        return Boolean.compare(markers.contains(marker.plus(1)), markers.contains(marker.plus(-1)));
    }

    /** The segments between two markers that are known to coincide, to be next to each other, or to be within the span. */
    private static boolean[] pinned(List<Linear> sorted, int span, Set<Linear> zeros) {
        boolean[] pinned = new boolean[sorted.size()];
        for (int first = 0; first < sorted.size(); first++) {
            for (int last = first + 1; last < sorted.size(); last++) {
                Linear one = sorted.get(first);
                Linear other = sorted.get(last);
                boolean close = last == first + 1 || other.constant() - one.constant() <= span;
                if ((close && one.isParallelTo(other)) || (!zeros.isEmpty() && zeros.contains(other.minus(one)))) {
                    Arrays.fill(pinned, first, last, true);
                }
            }
        }
        return pinned;
    }

    /** Adds the differences of offsets that this takes to be zero, with both signs. */
    private static int sameInputs(
            IntFunction<BigInteger> point, Circuit circuit, Diagrams diagrams, Set<Linear> zeros) {
        int same = Diagrams.TRUE;
        Map<List<Object>, Map.Entry<Stream, Integer>> firsts = new HashMap<>();
        for (Map.Entry<Stream, Integer> input : circuit.inputs().entrySet()) {
            Stream stream = input.getKey();
            Map.Entry<Stream, Integer> first =
                    firsts.putIfAbsent(List.of(stream.word(), stream.offset().at(point)), input);
            if (first != null) {
                same = diagrams.and(same, diagrams.xor(first.getValue(), input.getValue()) ^ 1);
                zeros.add(stream.offset().minus(first.getKey().offset()));
                zeros.add(first.getKey().offset().minus(stream.offset()));
            }
        }
        return same;
    }
}
