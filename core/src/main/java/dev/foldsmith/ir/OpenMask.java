package dev.foldsmith.ir;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A rule's shuffle mask that stands for many: each lane may be poison, or one of its own picks. Shuffles with equal open
 * masks have the same mask in a match.
 *
 * @param own the instance's mask
 * @param picks for each lane, in rising order
 */
public record OpenMask(List<Integer> own, List<List<Integer>> picks) implements Detail {
    public static final int POISON = -1;

    /** The different open masks of the pair. */
    public static List<OpenMask> in(Pair pair) {
        List<OpenMask> masks = new ArrayList<>(0);
        for (Instruction instruction : pair.instructions()) {
            if (instruction.detail() instanceof OpenMask mask && !masks.contains(mask)) {
                masks.add(mask);
            }
        }
        return masks;
    }

    /** Puts a plain mask in the place of each open one. */
    public static Substitution closing(Function<OpenMask, List<Integer>> choice) {
        return Substitution.ofInstructions(each -> each.detail() instanceof OpenMask mask
                ? each.withDetail(new Detail.Numbers(choice.apply(mask)))
                : each);
    }

    /** Gives each shuffle the instance's mask. */
    public static Substitution asInInstance() {
        return closing(OpenMask::own);
    }

    public boolean admits(List<Integer> mask) {
        return mask.size() == picks.size()
                && IntStream.range(0, mask.size())
                        .allMatch(lane ->
                                mask.get(lane) == POISON || picks.get(lane).contains(mask.get(lane)));
    }

    /** A few masks, among which each lane has each of its picks, and poison. */
    public List<List<Integer>> spanning() {
        int most = picks.stream().mapToInt(List::size).max().orElse(0);
        return IntStream.rangeClosed(0, most)
                .mapToObj(n -> picks.stream()
                        .map(lane -> n == most || lane.isEmpty() ? POISON : lane.get(n % lane.size()))
                        .toList())
                .toList();
    }

    /** The picks, as in {@code [0..3, 1|4..7, poison]}. */
    @Override
    public String toString() {
        return picks.stream().map(OpenMask::runs).collect(joining(", ", "[", "]"));
    }

    private static String runs(List<Integer> lane) {
        List<String> runs = new ArrayList<>();
        for (int start = 0, end = 1; start < lane.size(); start = end++) {
            while (end < lane.size() && lane.get(end) == lane.get(end - 1) + 1) {
                end++;
            }
            runs.add(lane.get(start) + (end - start > 1 ? ".." + lane.get(end - 1) : ""));
        }
        return runs.isEmpty() ? "poison" : String.join("|", runs);
    }
}
