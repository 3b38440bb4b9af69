package dev.foldsmith.semantics;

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
    /** The addresses from {@code low} up to but without {@code high}. A local one is on the function's own stack. */
    public record Region(Term low, Term high, Term local) {
        static Region none(Term address) {
            return new Region(address.like(0), address.like(0), address.owner().truth(false));
        }

        Term same(Region other) {
            return low.eq(other.low).and(high.eq(other.high));
        }

        Region or(Term condition, Region otherwise) {
            return new Region(
                    condition.ite(low, otherwise.low),
                    condition.ite(high, otherwise.high),
                    condition.ite(local, otherwise.local));
        }
    }

    static Lane of(Term bits) {
        return of(bits, bits.owner().truth(false));
    }

    static Lane of(Term bits, Term poison) {
        return new Lane(bits, poison, bits, null);
    }

    /** A pointer's object. Anything else points to nothing. */
    Region region() {
        return object == null ? Region.none(bits) : object;
    }

    Lane withPoison(Term other) {
        return new Lane(bits, other, numeric, object);
    }

    Lane poisonedIf(Term condition) {
        return withPoison(poison.or(condition));
    }

    /** This lane where the condition holds, else the other. */
    Lane or(Term condition, Lane otherwise) {
        Region either = object == null && otherwise.object == null
                ? null
                : regionBeside(otherwise).or(condition, otherwise.regionBeside(this));
        return new Lane(
                condition.ite(bits, otherwise.bits),
                condition.ite(poison, otherwise.poison),
                condition.ite(numeric, otherwise.numeric),
                either);
    }

    /** Whether the target's lane may stand for this one. */
    Term isRefinedBy(Lane target) {
        Term same = bits.eq(target.bits);
        if (object != null || target.object != null) {
            same = same.and(regionBeside(target).same(target.regionBeside(this)));
        }
        return poison.or(target.poison.not().and(same));
    }

    /** A byte of memory is narrower than an address, so an empty region takes its width from the other lane's. */
    private Region regionBeside(Lane other) {
        return object == null ? Region.none(other.region().low()) : object;
    }
}
