package dev.foldsmith.export;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets the members of a family agree on their words. Each is printed twice: first to name what it could write, and then to
 * write what most could. Members whose code comes out the same share it.
 */
final class Ballot {
    private final Map<String, Set<Fold>> voters = new HashMap<>();

    /** The earliest of those that most members have named so far. */
    Expression choose(Fold member, List<Expression> equivalents) {
        equivalents.forEach(each ->
                voters.computeIfAbsent(each.text(), _ -> new HashSet<>()).add(member));
        return Collections.max(
                equivalents,
                Comparator.comparingInt(
                        each -> voters.getOrDefault(each.text(), Set.of()).size()));
    }
}
