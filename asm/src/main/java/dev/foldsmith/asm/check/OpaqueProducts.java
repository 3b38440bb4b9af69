package dev.foldsmith.asm.check;

import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * Takes products and quotients of variables for unknown functions. Two sides mostly feed them equal operands that they
 * compute in other ways, which a solver proves at once and their circuits would bury. It can prove but not refute.
 */
final class OpaqueProducts {
    private static final Set<Term.Kind> HARD =
            EnumSet.of(Term.Kind.MUL, Term.Kind.UDIV, Term.Kind.UREM, Term.Kind.SDIV, Term.Kind.SREM);

    private OpaqueProducts() {}

    /** A goal that has a solution wherever this one does, unless it has no two such operations. */
    static Optional<Term> in(Term goal) {
        List<Term> hard = Terms.cone(List.of(goal)).stream()
                .filter(term -> HARD.contains(term.kind()) && !term.arg(1).isConstant())
                .toList();
        Terms terms = goal.owner();
        Map<Term, Term> results = new HashMap<>();
        hard.forEach(term -> results.put(term, terms.variable(term.width())));
        Term consistent = goal;
        for (Term one : hard) {
            for (Term other : hard.subList(0, hard.indexOf(one))) {
                if (one.kind() == other.kind()) {
                    consistent = consistent.and(agree(one, other));
                }
            }
        }
        return consistent == goal
                ? Optional.empty()
                : Optional.of(terms.substitute(consistent, term -> results.getOrDefault(term, term)));
    }

    /** Operands of equal value give results with the same low bits, whatever the two widths are. */
    private static Term agree(Term one, Term other) {
        boolean product = one.kind() == Term.Kind.MUL;
        boolean signed = one.kind() == Term.Kind.SDIV || one.kind() == Term.Kind.SREM;
        int narrow = Math.min(one.width(), other.width());
        int width = product ? narrow : Math.max(one.width(), other.width());
        BinaryOperator<Term> equal = (a, b) -> a.resize(width, signed).eq(b.resize(width, signed));
        Term same = equal.apply(one.arg(0), other.arg(0)).and(equal.apply(one.arg(1), other.arg(1)));
        Term commuted = equal.apply(one.arg(0), other.arg(1)).and(equal.apply(one.arg(1), other.arg(0)));
        return (product ? same.or(commuted) : same).implies(one.resize(narrow).eq(other.resize(narrow)));
    }
}
