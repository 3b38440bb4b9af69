package dev.foldsmith.semantics;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.term.Term;
import org.jspecify.annotations.Nullable;

/**
 * One scalar of a value.
 *
 * @param numeric the bits, except that any NaN may stand for any other. Arithmetic reads this, which keeps the choice of
 *     a payload out of terms that cannot depend on it.
 * @param object for a pointer, what it may access
 */
public record Lane(
        Term bits, Term poison, Term numeric, @Nullable Region object) {
    static Lane of(Term bits) {
        return of(bits, bits.owner().truth(false));
    }

    static Lane of(Term bits, Term poison) {
        return new Lane(bits, poison, bits, null);
    }

    Lane withPoison(Term other) {
        return new Lane(bits, other, numeric, object);
    }

    /** The same address as a pointer into an object. */
    Lane into(@Nullable Region other) {
        return new Lane(bits, poison, numeric, other);
    }

    Lane poisonedIf(Term condition) {
        return withPoison(poison.or(condition));
    }

    /** This lane where the condition holds, else the other. */
    Lane or(Term condition, Lane otherwise) {
        return new Lane(
                condition.ite(bits, otherwise.bits),
                condition.ite(poison, otherwise.poison),
                condition.ite(numeric, otherwise.numeric),
                Region.either(condition, object, otherwise.object));
    }

    /** Whether the target's lane may stand for this one. A plain null may become any pointer with its address. */
    Term isRefinedBy(Lane target) {
        Term same = bits.eq(target.bits);
        Region any = object == null ? target.object : object;
        if (any != null) {
            Region own = requireNonNullElse(object, any.none());
            same = same.and(own.same(requireNonNullElse(target.object, any.none()))
                    .or(own.isNone().and(bits.isZero())));
        }
        return poison.or(target.poison.not().and(same));
    }

    /** A stack slot's own address is made up, so an offset in it is aligned no better than the slot. */
    Term isAligned(long align) {
        Term address = object == null ? bits : bits.or(object.local().ite(object.low(), bits.like(0)));
        return address.and(bits.like(align - 1)).isZero();
    }
}
