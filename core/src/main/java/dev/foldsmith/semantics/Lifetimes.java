package dev.foldsmith.semantics;

import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Which of a function's stack slots its lifetime markers have left dead so far. */
final class Lifetimes {
    private final Terms terms;
    private final Map<Region, Term> dead = new LinkedHashMap<>();

    Lifetimes(Terms terms) {
        this.terms = terms;
    }

    static boolean isMarked(Function function, Instruction slot, Predicate<Builtin> marker) {
        return function.has(each ->
                Builtin.of(each).filter(marker).isPresent() && each.operand(0).equals(slot));
    }

    void set(Region slot, Term when, boolean isDead) {
        dead.put(slot, when.ite(terms.truth(isDead), dead.getOrDefault(slot, terms.truth(false))));
    }

    Term isDead(Region object) {
        return dead.entrySet().stream()
                .map(slot -> slot.getValue()
                        .and(slot.getKey().sameObject(object))
                        .and(slot.getKey().local().eq(object.local())))
                .reduce(terms.truth(false), Term::or);
    }

    /** When each slot that a callee may reach is dead. */
    Map<Region, Term> exposed() {
        Map<Region, Term> exposed = new LinkedHashMap<>(dead);
        exposed.keySet().removeIf(slot -> slot.local().isOnesConstant());
        return exposed;
    }
}
