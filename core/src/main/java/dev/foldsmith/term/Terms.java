package dev.foldsmith.term;

import dev.foldsmith.clock.Deadline;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Builds and shares the terms of one problem. It is not thread-safe. */
public final class Terms {
    /** Every so many terms, building and evaluating check the deadline. Reading the clock for each would slow them. */
    static final int CHECK_INTERVAL = 256;

    private final Map<Key, Term> known = new HashMap<>();
    private int count;
    private int lookups;

    private record Key(Term.Kind kind, int width, BigInteger number, int first, int second, int third) {
        // Written out for speed, as in ir.Variable.
        @Override
        public boolean equals(Object other) {
            return other instanceof Key key
                    && kind == key.kind
                    && width == key.width
                    && first == key.first
                    && second == key.second
                    && third == key.third
                    && number.equals(key.number);
        }

        @Override
        public int hashCode() {
            return ((((kind.hashCode() * 31 + width) * 31 + number.hashCode()) * 31 + first) * 1021 + second) * 31
                    + third;
        }
    }

    public Term constant(int width, long value) {
        return constant(width, BigInteger.valueOf(value));
    }

    public Term constant(int width, BigInteger value) {
        return intern(Term.Kind.CONSTANT, width, Exact.wrap(value, width));
    }

    public Term truth(boolean value) {
        return constant(1, value ? 1 : 0);
    }

    public Term variable(int width) {
        return new Term(this, Term.Kind.VARIABLE, width, count++, BigInteger.ZERO);
    }

    /** A one-bit variable that tests should seldom set. */
    public Term flag() {
        return new Term(this, Term.Kind.VARIABLE, 1, count++, BigInteger.ONE);
    }

    /** One more than the greatest id. */
    public int size() {
        return count;
    }

    Term make(Term.Kind kind, int width, int offset, Term... args) {
        boolean constant = true;
        for (Term arg : args) {
            constant &= arg.isConstant();
        }
        if (constant) {
            BigInteger second = args[args.length / 2].number;
            BigInteger last = args[args.length - 1].number;
            return constant(width, Exact.apply(kind, width, offset, args[0].width, args[0].number, second, last));
        }
        if (isCommutative(kind) && (args[0].isConstant() || (!args[1].isConstant() && args[0].id > args[1].id))) {
            return make(kind, width, offset, args[1], args[0]);
        }
        Term simpler = Simplifier.simplify(kind, width, offset, args);
        return simpler != null ? simpler : intern(kind, width, BigInteger.valueOf(offset), args);
    }

    private static boolean isCommutative(Term.Kind kind) {
        return switch (kind) {
            case AND, OR, XOR, ADD, MUL, EQ, UMULO, SMULO -> true;
            default -> false;
        };
    }

    private Term intern(Term.Kind kind, int width, BigInteger number, Term... args) {
        if (lookups++ % CHECK_INTERVAL == 0) {
            Deadline.check();
        }
        Key key = new Key(
                kind,
                width,
                number,
                args.length > 0 ? args[0].id : -1,
                args.length > 1 ? args[1].id : -1,
                args.length > 2 ? args[2].id : -1);
        Term term = known.get(key);
        if (term == null) {
            term = new Term(this, kind, width, count++, number, args);
            known.put(key, term);
        }
        return term;
    }

    /** Every term that the roots depend on, each after its arguments. */
    public static List<Term> cone(Collection<Term> roots) {
        Term[] found = new Term[roots.stream().mapToInt(Term::id).max().orElse(-1) + 1];
        roots.forEach(root -> found[root.id] = root);
        List<Term> cone = new ArrayList<>();
        for (int id = found.length - 1; id >= 0; id--) {
            if (found[id] != null) {
                cone.add(found[id]);
                for (Term arg : found[id].args) {
                    found[arg.id] = arg;
                }
            }
        }
        Collections.reverse(cone);
        return cone;
    }

    public static List<Term> variables(Collection<Term> roots) {
        return cone(roots).stream()
                .filter(term -> term.kind == Term.Kind.VARIABLE)
                .toList();
    }

    /** The root with each term that the function changes replaced, and all else simplified again. */
    public Term substitute(Term root, UnaryOperator<Term> replacements) {
        Term[] rebuilt = new Term[root.id + 1];
        for (Term term : cone(List.of(root))) {
            Term[] args = term.args.clone();
            Arrays.setAll(args, i -> rebuilt[term.args[i].id]);
            Term replaced = replacements.apply(term);
            rebuilt[term.id] = replaced != term || Arrays.equals(args, term.args)
                    ? replaced
                    : make(term.kind, term.width, term.offset(), args);
        }
        return rebuilt[root.id];
    }
}
