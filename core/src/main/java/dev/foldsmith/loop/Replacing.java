package dev.foldsmith.loop;

import dev.foldsmith.term.Term;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Puts other terms in the place of variables. It remembers what it has rebuilt, and looks at nothing but the given terms. */
final class Replacing implements UnaryOperator<Term> {
    private final UnaryOperator<Term> variables;
    private final Map<Term, Term> done = new HashMap<>();

    Replacing(UnaryOperator<Term> variables) {
        this.variables = variables;
    }

    static Replacing one(Term variable, Term value) {
        return new Replacing(term -> term == variable ? value : term);
    }

    @Override
    public Term apply(Term term) {
        Term known = done.get(term);
        if (known == null) {
            known = term.kind() == Term.Kind.VARIABLE ? variables.apply(term) : rebuilt(term, this);
            done.put(term, known);
        }
        return known;
    }

    static Term rebuilt(Term term, UnaryOperator<Term> change) {
        Term[] arguments = new Term[term.arity()];
        boolean same = true;
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = change.apply(term.arg(i));
            same &= arguments[i] == term.arg(i);
        }
        return same ? term : term.with(arguments);
    }
}
