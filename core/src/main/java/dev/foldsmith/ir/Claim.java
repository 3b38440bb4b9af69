package dev.foldsmith.ir;

import java.util.List;

/**
 * What a verifier is asked: the target refines the source wherever every condition holds. All types are concrete.
 *
 * <p>A condition is an {@code i1} over the pair's variables. One that is poison, or whose evaluation is undefined, does
 * not hold. One that reads a value (not only symbolic constants) is a fact that an analysis supplies, so it also holds
 * where that value is poison.
 */
public record Claim(Pair pair, List<Value> conditions) {
    public static Claim of(Pair pair) {
        return new Claim(pair, List.of());
    }

    public Claim substitute(Substitution substitution) {
        return new Claim(pair.map(substitution::apply), substitution.apply(conditions));
    }
}
