package dev.foldsmith.mine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The order of the attempts: most sites first, and the dear approaches only for the most frequent groups. */
final class Agenda {
    /** A search for uOps runs llc, and takes as long as this many searches for instructions. */
    private static final int UOPS_PRICE = 16;

    private static final int GROUPS_FOR_UOPS = 100;
    private static final int GROUPS_FOR_MODEL = 50;

    /** One instruction of many uOps, which more instructions can often undercut. */
    private static final Pattern DIVISION = Pattern.compile("= [usf](div|rem) ");

    private final SequencedSet<Attempt> open = new LinkedHashSet<>();
    private final Map<Attempt, Group> groups = new HashMap<>();

    private final Map<String, Integer> sites = new HashMap<>();

    private record Entry(Attempt attempt, double priority) {}

    /** The groups come with most sites first. */
    Agenda(List<Group> all, boolean model, Predicate<Attempt> done) {
        List<Entry> entries = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            Group group = all.get(index);
            // Where a shape's first graphs have no target, its later ones seldom have.
            for (int nth = 1; nth <= group.variants().size(); nth++) {
                Group.Variant variant = group.variants().get(nth - 1);
                Attempt attempt = new Attempt(variant.source(), Attempt.Approach.FEWER_INSTRUCTIONS);
                groups.put(attempt, group);
                sites.put(variant.source(), variant.sites());
                entries.add(new Entry(attempt, Math.max(variant.sites(), (double) group.sites() / nth) / nth));
            }
            Group.Variant first = group.variants().getFirst();
            double late = (double) first.sites() / UOPS_PRICE;
            if (model && index < GROUPS_FOR_MODEL) {
                entries.add(new Entry(new Attempt(first.source(), Attempt.Approach.MODEL), late));
            }
            if (index < GROUPS_FOR_UOPS || DIVISION.matcher(first.source()).find()) {
                entries.add(new Entry(new Attempt(first.source(), Attempt.Approach.FEWER_UOPS), late));
            }
        }
        entries.stream()
                .sorted(Comparator.comparingDouble(Entry::priority).reversed())
                .map(Entry::attempt)
                .filter(done.negate())
                .forEach(open::add);
    }

    int size() {
        return open.size();
    }

    /** How many sites the attempt's own graph has. */
    int sites(Attempt attempt) {
        return sites.getOrDefault(attempt.source(), 0);
    }

    /** The next attempts. A second one at the same graph waits for the first one's result. */
    List<Attempt> take(int most) {
        List<Attempt> taken = new ArrayList<>();
        Set<String> sources = new HashSet<>();
        while (!open.isEmpty()
                && taken.size() < most
                && sources.add(open.getFirst().source())) {
            taken.add(open.removeFirst());
        }
        return taken;
    }

    /** The open attempts at the other graphs of an attempt's shape, whatever their turn. */
    List<Attempt> takeSiblings(Attempt attempt) {
        return groups.getOrDefault(attempt, new Group(0, List.of())).variants().stream()
                .map(variant -> new Attempt(variant.source(), attempt.approach()))
                .filter(open::remove)
                .toList();
    }
}
