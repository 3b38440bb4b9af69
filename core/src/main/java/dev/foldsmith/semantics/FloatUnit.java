package dev.foldsmith.semantics;

import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;

/**
 * IEEE 754 arithmetic on words of 32 or 64 bits, for those who give processors' instructions their meaning. Where a
 * result is a NaN it may be any, so the caller chooses the payload.
 */
public final class FloatUnit {
    public static final FloatUnit EXACT = new FloatUnit(FloatArithmetic.CIRCUITS);

    private final Rounding rounding;

    private FloatUnit(Rounding rounding) {
        this.rounding = rounding;
    }

    /** A unit whose terms are small, and admit the true results among others. It can prove but not refute. */
    public static FloatUnit forAnyRounding(Terms terms) {
        return new FloatUnit(new FloatWords((width, _) -> terms.variable(width), Long.SIZE));
    }

    private static Type.Fp format(int width) {
        return width == Long.SIZE ? Type.DOUBLE : Type.FLOAT;
    }

    private static FloatBits of(Term word) {
        return new FloatBits(format(word.width()), word);
    }

    public Term add(Term a, Term b) {
        return rounding.add(of(a), of(b));
    }

    public Term subtract(Term a, Term b) {
        return rounding.add(of(a), of(b).negated());
    }

    public Term multiply(Term a, Term b) {
        return rounding.multiply(of(a), of(b));
    }

    public Term divide(Term a, Term b) {
        return rounding.divide(of(a), of(b));
    }

    public Term squareRoot(Term a) {
        return rounding.squareRoot(of(a));
    }

    public Term fusedMultiplyAdd(Term a, Term b, Term addend) {
        return rounding.fusedMultiplyAdd(of(a), of(b), of(addend));
    }

    /** The value in another format. A NaN keeps its sign and the top of its payload, and becomes quiet. */
    public Term convert(Term a, int width) {
        Term number = rounding.scale(of(a), a.sign().like(0), format(width));
        return isNaN(a).ite(quieted(of(a).asNaNOf(format(width))), number);
    }

    public Term fromInteger(Term value, boolean signed, int width) {
        return rounding.fromInteger(format(width), value, signed);
    }

    /** The value rounded toward zero, or the other one where that does not fit. */
    public static Term toInteger(Term a, boolean signed, Term otherwise) {
        Lane lane = FloatArithmetic.toInteger(of(a), otherwise.width(), signed);
        return lane.poison().ite(otherwise, lane.bits());
    }

    public static Term compare(Relation relation, Term a, Term b) {
        return of(a).compare(relation, of(b));
    }

    public static Term isNaN(Term a) {
        return of(a).isNaN();
    }

    public static Term isSignalling(Term a) {
        return isNaN(a).and(of(a).fraction().sign().not());
    }

    public static Term negated(Term a) {
        return of(a).negated().bits();
    }

    /** The positive quiet NaN without a payload, in the format of a word. */
    public static Term preferredNaN(Term like) {
        return of(like).nan();
    }

    public static Term quieted(Term nan) {
        return nan.or(nan.like(1L << (format(nan.width()).fraction() - 1)));
    }
}
