package dev.foldsmith.semantics;

import dev.foldsmith.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Functions of which a query knows only that equal arguments give equal results. An application takes the result of the
 * first earlier one whose arguments are equal. That needs no assumption, which random tests would seldom meet.
 */
final class Uninterpreted {
    /** Gives what stands for a result. With the circuit itself, every application has its true value. */
    @FunctionalInterface
    interface StandIn {
        Term of(int width, Supplier<Term> circuit);
    }

    /**
     * @param name the same for two functions only if they are equal
     * @param commutative whether the first two arguments may be exchanged
     */
    record Symbol(String name, int width, boolean commutative) {}

    private record Application(List<Term> arguments, Term standIn, Term result) {}

    private final StandIn standIn;
    private final Map<Symbol, List<Application>> applications = new HashMap<>();

    Uninterpreted(StandIn standIn) {
        this.standIn = standIn;
    }

    /** The circuit must depend on the arguments' unsigned values alone. It is built where they are constants. */
    Term apply(Symbol symbol, Supplier<Term> circuit, Term... given) {
        List<Term> arguments = List.of(given);
        if (arguments.stream().allMatch(Term::isConstant)) {
            return circuit.get();
        }
        List<Application> earlier = applications.computeIfAbsent(symbol, _ -> new ArrayList<>());
        for (Application other : earlier) {
            if (equal(symbol, arguments, other.arguments()).isOnesConstant()) {
                return other.result();
            }
        }
        Term own = standIn.of(symbol.width(), circuit);
        Term result = own;
        for (Application other : earlier.reversed()) {
            result = equal(symbol, arguments, other.arguments()).ite(other.standIn(), result);
        }
        earlier.add(new Application(arguments, own, result));
        return result;
    }

    private static Term equal(Symbol symbol, List<Term> these, List<Term> those) {
        Term equal = equal(these.getFirst(), those.getFirst());
        for (int i = 1; i < these.size(); i++) {
            equal = equal.and(equal(these.get(i), those.get(i)));
            if (i == 1 && symbol.commutative()) {
                equal = equal.or(equal(these.get(0), those.get(1)).and(equal(these.get(1), those.get(0))));
            }
        }
        return equal;
    }

    private static Term equal(Term a, Term b) {
        int width = Math.max(a.width(), b.width());
        return a.resize(width).eq(b.resize(width));
    }
}
