package dev.foldsmith.semantics;

import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where a counterexample would not be certain: it would lean on something that is only approximated, or that LangRef
 * allows and Alive2 does not. A proof covers these cases like any other.
 */
final class Doubts {
    private final Map<String, Term> reasons = new TreeMap<>();

    /** The reason completes the words "where ...". */
    void add(String reason, Term when) {
        if (!when.isZeroConstant()) {
            reasons.merge(reason, when, Term::or);
        }
    }

    boolean isEmpty() {
        return reasons.isEmpty();
    }

    Term any(Terms terms) {
        return reasons.values().stream().reduce(terms.truth(false), Term::or);
    }

    Stream<String> holding(Predicate<Term> isTrue) {
        return reasons.entrySet().stream()
                .filter(each -> isTrue.test(each.getValue()))
                .map(Map.Entry::getKey);
    }
}
