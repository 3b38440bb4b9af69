package dev.foldsmith.ir;

import java.util.List;
import java.util.stream.Stream;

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

    public Claim withPair(Pair other) {
        return new Claim(other, conditions);
    }

    /** This claim under more conditions. */
    public Claim given(List<? extends Value> more) {
        return new Claim(pair, Stream.concat(conditions.stream(), more.stream()).toList());
    }

    public Claim without(Value condition) {
        return new Claim(
                pair,
                conditions.stream().filter(other -> !other.equals(condition)).toList());
    }

    public Claim substitute(Substitution substitution) {
        return new Claim(pair.map(substitution::apply), substitution.apply(conditions));
    }
}
