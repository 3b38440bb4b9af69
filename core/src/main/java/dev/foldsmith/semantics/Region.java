package dev.foldsmith.semantics;

import dev.foldsmith.term.Term;
import org.jspecify.annotations.Nullable;

/**
 * What a pointer may access: the addresses from {@code low} up to but without {@code high}, for as long as the object
 * lives. Time is the number of calls made so far, as only a callee can allocate or free.
 *
 * @param life the time of the object's birth, above the complement of that of its death. Zero is for ever.
 * @param origin tells apart pointers to one object that come from different places, as each may carry its own promises
 * @param local whether the object is on the function's own stack
 */
record Region(Term low, Term high, Term life, Term origin, Term local) {
    /** The region of a pointer to nothing, with the widths of this one. */
    Region none() {
        return new Region(low.like(0), low.like(0), life.like(0), origin.like(0), local.like(0));
    }

    Term isNone() {
        return high.isZero();
    }

    Term born() {
        return life.extract(life.width() / 2, life.width() / 2);
    }

    Term dies() {
        return life.extract(0, life.width() / 2).not();
    }

    Term isLiveAt(Term time) {
        return born().ule(time).and(time.ult(dies()));
    }

    Term contains(Term address) {
        return address.sub(low).ult(high.sub(low));
    }

    Term sameObject(Region other) {
        return low.eq(other.low).and(high.eq(other.high)).and(life.eq(other.life));
    }

    Term same(Region other) {
        return sameObject(other).and(origin.eq(other.origin));
    }

    /** Whether the two never hold one address at one time. */
    Term isApartFrom(Region other) {
        return high.ule(other.low)
                .or(other.high.ule(low))
                .or(dies().ule(other.born()))
                .or(other.dies().ule(born()));
    }

    Region or(Term condition, Region otherwise) {
        return new Region(
                condition.ite(low, otherwise.low),
                condition.ite(high, otherwise.high),
                condition.ite(life, otherwise.life),
                condition.ite(origin, otherwise.origin),
                condition.ite(local, otherwise.local));
    }

    /** One of two regions, where null stands for none. */
    static @Nullable Region either(Term condition, @Nullable Region then, @Nullable Region otherwise) {
        if (then == null) {
            return otherwise == null ? null : otherwise.none().or(condition, otherwise);
        }
        return then.or(condition, otherwise == null ? then.none() : otherwise);
    }
}
