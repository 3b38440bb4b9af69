package dev.foldsmith.semantics;

import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.ir.Type;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import org.jspecify.annotations.Nullable;

/**
 * One byte of memory.
 *
 * @param format what the byte is a part of: a number, a pointer, or an integer that does not fill its bytes. For
 *     Alive2, reading it as anything else gives poison. LangRef leaves that open, and compiled code reads the bits.
 * @param undef whether each read may see another value
 * @param object the region of the pointer that the byte belongs to, where pointers in memory matter
 */
record Cell(
        Term bits,
        Term poison,
        Term format,
        Term undef,
        @Nullable Region object) {
    static final String PUNNING = "bytes that were stored as one type keep their bits when read as another";

    /** Room for a width up to the parser's limit beside the number of a byte within it. */
    static final int FORMAT_BITS = 18;

    private static final int BYTE_NUMBER_BITS = 7;
    private static final int NUMBER = 0;
    private static final int FIRST_OF_POINTER = 1;
    private static final int LAST_OF_POINTER = 8;
    private static final int NULL = 9;
    private static final int UNINITIALIZED = 10;
    private static final int ERASED = 11;

    /** A byte of a number. */
    static Cell of(Term bits, Term poison) {
        Terms terms = bits.owner();
        return new Cell(bits, poison, terms.constant(FORMAT_BITS, NUMBER), terms.truth(false), null);
    }

    /** An uninitialized byte. Reading it gives poison or zero, as an approximation. */
    static Cell blank(Term readsAsPoison) {
        return blank(readsAsPoison, UNINITIALIZED);
    }

    /** A byte that was stored as undef, which is read in the same way. */
    static Cell erased(Term readsAsPoison) {
        return blank(readsAsPoison, ERASED);
    }

    private static Cell blank(Term readsAsPoison, int format) {
        Terms terms = readsAsPoison.owner();
        return new Cell(
                terms.constant(Byte.SIZE, 0),
                readsAsPoison,
                terms.constant(FORMAT_BITS, format),
                terms.truth(true),
                null);
    }

    Term isOfPointer() {
        return format.add(-FIRST_OF_POINTER).ult(format.like(LAST_OF_POINTER));
    }

    private Term isBlank(int kind) {
        return undef.and(format.eq(format.like(kind)));
    }

    /** The format of a scalar's byte at an index. */
    static Term format(Type scalar, int index, Term bits) {
        Term number = bits.owner().constant(FORMAT_BITS, NUMBER);
        if (scalar instanceof Type.Ptr) {
            return bits.isZero().ite(number.like(NULL), number.like(FIRST_OF_POINTER + (long) index));
        }
        return scalar.bits() % 8 == 0 ? number : number.like(((long) scalar.bits() << BYTE_NUMBER_BITS) + index);
    }

    /** Whether the byte is of a number or of null. Where it is zero, either may stand for the other. */
    Term isPlain() {
        return format.isZero().or(format.eq(format.like(NULL)));
    }

    Cell or(Term condition, Cell otherwise) {
        return new Cell(
                condition.ite(bits, otherwise.bits),
                condition.ite(poison, otherwise.poison),
                condition.ite(format, otherwise.format),
                condition.ite(undef, otherwise.undef),
                Region.either(condition, object, otherwise.object));
    }

    /** Whether the target's byte may stand for this one. Where formats don't count, a pointer may replace its address. */
    Term isRefinedBy(Cell target, Term punning) {
        Term same = bits.eq(target.bits)
                .and(punning.or(format.eq(target.format)).or(isPlain().and(target.isPlain())));
        Region any = object == null ? target.object : object;
        if (any != null) {
            Region own = requireNonNullElse(object, any.none());

            same = same.and(own.same(requireNonNullElse(target.object, any.none()))
                    .or(punning.ite(own.isNone(), isOfPointer().not())));
        }
        Term blank = isBlank(UNINITIALIZED).or(isBlank(ERASED));
        // For Alive2 an uninitialized byte is poison, and so cannot stand for a stored undef.
        return poison.or(target.poison.not().and(same.or(blank)))
                .or(blank.and(target.isBlank(ERASED)))
                .or(isBlank(UNINITIALIZED).and(target.isBlank(UNINITIALIZED)));
    }
}
