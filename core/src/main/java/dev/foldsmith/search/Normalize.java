package dev.foldsmith.search;

import dev.foldsmith.ir.Numbering;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.rule.Rule;

/** Gives a pair the form that the other strategies expect, without changing what it covers. */
final class Normalize {
    private Normalize() {}

    /**
     * Constants stand on the right, repeats are merged, and what both functions compute is
     * one object.
     */
    static Pair pair(Pair pair) {
        Numbering numbering = new Numbering();
        return pair.map(function ->
                numbering.share(Substitution.constantsRight().apply(function)).withoutDeadCode());
    }

    /** Whether both functions return the same expression and do nothing else. */
    static boolean isIdentity(Pair pair) {
        Pair shared = pair(pair);
        return !pair.source().writesMemory()
                && shared.source().result().isPresent()
                && shared.source().result().equals(shared.target().result());
    }

    static Rule rule(Rule rule) {
        return rule.changed(pair(rule.pair()), rule.conditions(), rule.binding());
    }
}
