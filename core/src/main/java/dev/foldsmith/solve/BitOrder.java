package dev.foldsmith.solve;

import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Orders the variables' bits for decision diagrams. Flags and the low bits of shift amounts come first, since they choose
 * among cases. Variables that meet in arithmetic are interleaved, highest bit first, shifted so that the bits that meet
 * are neighbours. Those that never meet stay apart.
 */
final class BitOrder {
    /** A forest over term ids. A term's bit 0 lies so many places above its parent's. */
    private final int[] parents;

    private final int[] places;

    record Bit(Term variable, int index) {}

    private BitOrder(int terms) {
        parents = IntStream.range(0, terms).toArray();
        places = new int[terms];
    }

    static List<Bit> of(List<Term> roots) {
        List<Term> cone = Terms.cone(roots);
        BitOrder forest = new BitOrder(cone.getLast().id() + 1);
        cone.forEach(forest::align);
        Map<Term, Integer> steering = steering(cone);
        List<Bit> first = new ArrayList<>();
        Map<Integer, List<Bit>> groups = new LinkedHashMap<>();
        for (Term term : cone.reversed()) {
            if (term.kind() == Term.Kind.VARIABLE) {
                int low = term.width() == 1 ? 1 : steering.getOrDefault(term, 0);
                List<Bit> group = groups.computeIfAbsent(forest.root(term.id()), _ -> new ArrayList<>());
                IntStream.range(0, term.width())
                        .forEach(index -> (index < low ? first : group).add(new Bit(term, index)));
            }
        }
        first.sort(Comparator.comparingInt(bit -> -bit.index()));
        for (List<Bit> group : groups.values().stream()
                .sorted(Comparator.comparingInt(List::size))
                .toList()) {
            group.sort(
                    Comparator.comparingInt(bit -> -forest.places[bit.variable().id()] - bit.index()));
            first.addAll(group);
        }
        return first;
    }

    /** How many low bits of each term a shift amount depends on. */
    private static Map<Term, Integer> steering(List<Term> cone) {
        Map<Term, Integer> steering = new HashMap<>();
        for (Term term : cone.reversed()) {
            int low = steering.getOrDefault(term, 0);
            switch (term.kind()) {
                case SHL, LSHR, ASHR ->
                    steering.merge(term.arg(1), 32 - Integer.numberOfLeadingZeros(term.width() - 1), Math::max);
                case ADD, SUB, AND, OR, XOR, NOT, SEXT, CONCAT, EXTRACT, UREM -> {
                    for (int i = 0; i < term.arity() && low > 0 && term.offset() == 0; i++) {
                        steering.merge(term.arg(i), low, Math::max);
                    }
                }
                default -> {}
            }
        }
        return steering;
    }

    private void align(Term term) {
        switch (term.kind()) {
            case CONSTANT, VARIABLE -> {}
            case EQ, ULT, SLT, UMULO, SMULO -> join(term.arg(0), term.arg(1), 0);
            case EXTRACT -> join(term, term.arg(0), term.offset());
            case CONCAT -> {
                join(term.arg(1), term, 0);
                join(term.arg(0), term, term.arg(1).width());
            }
            default -> IntStream.range(0, term.arity()).forEach(i -> join(term, term.arg(i), 0));
        }
    }

    /** The first alignment of two terms counts. Constants and single bits align with nothing. */
    private void join(Term upper, Term lower, int distance) {
        if (upper.isConstant() || lower.isConstant() || upper.width() == 1 || lower.width() == 1) {
            return;
        }
        int one = root(upper.id());
        int other = root(lower.id());
        if (one != other) {
            parents[one] = other;
            places[one] = places[lower.id()] + distance - places[upper.id()];
        }
    }

    /** Also makes the term's place relative to the root. */
    private int root(int id) {
        int parent = parents[id];
        if (parent != id) {
            parents[id] = root(parent);
            places[id] += places[parent];
        }
        return parents[id];
    }
}
