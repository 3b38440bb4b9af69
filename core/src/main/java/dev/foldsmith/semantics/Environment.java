package dev.foldsmith.semantics;

import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a source and its target share: their inputs, the memory that they start with, and what opaque calls do. Unknown
 * functions of an address are variables, with assumptions that equal addresses give equal results.
 */
public final class Environment {
    private final Terms terms = new Terms();
    private final Layout layout;
    private final Map<Object, List<Lane>> values = new HashMap<>();
    private final Map<String, Map<Term, Term>> tables = new HashMap<>();
    private final List<Lane.Region> objects = new ArrayList<>();
    private final Map<Value.Global, Lane> globals = new LinkedHashMap<>();
    private Term assumed = terms.truth(true);

    public Environment(Layout layout) {
        this.layout = layout;
    }

    public Terms terms() {
        return terms;
    }

    Layout layout() {
        return layout;
    }

    /** What holds of the variables made so far. */
    public Term assumed() {
        return assumed;
    }

    /** An input's lanes. A symbolic constant is never poison. */
    public List<Lane> input(Variable variable) {
        return unknown(variable, variable.type(), !variable.constant());
    }

    /** Writes a constant as {@code 1 << k}, which turns products and quotients by it into shifts. */
    void restrictToPowersOfTwo(Variable constant) {
        int width = constant.type().bits();
        Term exponent = terms.variable(Math.max(1, 32 - Integer.numberOfLeadingZeros(width - 1)))
                .resize(width);
        values.put(constant, List.of(Lane.of(exponent.like(1).shl(exponent))));
    }

    /** Some value of a type, the same for each use of the key. */
    List<Lane> unknown(Object key, Type type, boolean mayBePoison) {
        return values.computeIfAbsent(
                key,
                _ -> type.leaves().stream()
                        .map(leaf -> {
                            Term bits = terms.variable(layout.bits(leaf));
                            Lane.Region object = leaf instanceof Type.Ptr
                                    ? object(terms.variable(bits.width()), terms.variable(bits.width()))
                                    : null;
                            return new Lane(bits, mayBePoison ? terms.flag() : terms.truth(false), bits, object);
                        })
                        .toList());
    }

    /** An object does not wrap, is smaller than half of memory, holds no null, and is the same as or apart from any other. */
    Lane.Region object(Term low, Term high) {
        Lane.Region object = new Lane.Region(low, high, terms.truth(false));
        if (!objects.contains(object)) {
            assume(low.ule(high)
                    .and(high.sub(low).sign().not())
                    .and(low.isZero().implies(high.isZero())));
            objects.forEach(other -> assume(object.same(other).or(apart(object, other))));
            objects.add(object);
        }
        return object;
    }

    private static Term apart(Lane.Region one, Lane.Region other) {
        return one.high().ule(other.low()).or(other.high().ule(one.low()));
    }

    Lane address(Value.Global global) {
        return globals.computeIfAbsent(global, _ -> {
            Term start = terms.variable(layout.pointerBits());
            Lane.Region object =
                    object(start, start.add(global.content() instanceof Type.Array array ? array.length() : 0));
            assume(start.isZero()
                    .not()
                    .and(start.and(start.like(global.align() - 1)).isZero()));
            globals.values().forEach(other -> assume(apart(object, other.region())));
            return new Lane(start, terms.truth(false), start, object);
        });
    }

    /** The globals that have been referred to. */
    Map<Value.Global, Lane> globals() {
        return globals;
    }

    /** An unknown function's result at an address. */
    Term lookUp(String function, int width, Term address) {
        Map<Term, Term> table = tables.computeIfAbsent(function, _ -> new LinkedHashMap<>());
        Term known = table.get(address);
        if (known == null) {
            Term fresh = width == 1 ? terms.flag() : terms.variable(width);
            table.forEach((other, result) -> assume(address.eq(other).implies(fresh.eq(result))));
            table.put(address, fresh);
            return fresh;
        }
        return known;
    }

    private void assume(Term fact) {
        assumed = assumed.and(fact);
    }
}
