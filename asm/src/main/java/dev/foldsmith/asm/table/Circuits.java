package dev.foldsmith.asm.table;

import dev.foldsmith.semantics.FloatUnit;
import dev.foldsmith.term.Term;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Arithmetic that both architectures have. */
final class Circuits {
    private Circuits() {}

    /**
     * A sum or a difference.
     *
     * @param carry out of a sum, or the borrow of a difference
     */
    record Sum(Term value, Term carry, Term overflow) {
        static Sum add(Term a, Term b, Term carry) {
            Term value = a.add(b).add(carry.resize(a.width()));
            return new Sum(
                    value,
                    carry.ite(value.ule(a), value.ult(a)),
                    a.sign().xor(value.sign()).and(b.sign().xor(value.sign())));
        }

        static Sum subtract(Term a, Term b, Term borrow) {
            Term value = a.sub(b).sub(borrow.resize(a.width()));
            return new Sum(
                    value,
                    borrow.ite(a.ule(b), a.ult(b)),
                    a.sign().xor(b.sign()).and(a.sign().xor(value.sign())));
        }
    }

    /** {@link Sum#add} or {@link Sum#subtract}. */
    @FunctionalInterface
    interface Adder {
        Sum apply(Term a, Term b, Term carry);
    }

    /** The low half of {@code high:low}, shifted right by at most a half's width. */
    static Term funnel(Term high, Term low, Term amount) {
        return low.lshr(amount).or(high.shl(amount.like(low.width()).sub(amount)));
    }

    /** An amount modulo a power of two. */
    static Term modulo(Term amount, int power, int width) {
        return amount.resize(Integer.numberOfTrailingZeros(power)).resize(width);
    }

    static Term rotateRight(Term value, Term amount) {
        return funnel(value, value, modulo(amount, value.width(), value.width()));
    }

    /** So many low bits, which may be all. */
    static Term mask(Term bits) {
        return bits.like(-1).shl(bits).not();
    }

    /** The value's pieces of a size, in the other order. */
    static Term reversed(Term value, int size) {
        return IntStream.range(0, value.width() / size)
                .mapToObj(i -> value.extract(i * size, size))
                .reduce(Term::concat)
                .orElseThrow();
    }

    static Term wideProduct(Term a, Term b, boolean signed) {
        return a.resize(2 * a.width(), signed).mul(b.resize(2 * a.width(), signed));
    }

    static Term highProduct(Term a, Term b, boolean signed) {
        return wideProduct(a, b, signed).extract(a.width(), a.width());
    }

    /** One of the four operations on floats. */
    @FunctionalInterface
    interface FloatOperation {
        Term apply(FloatUnit unit, Term a, Term b);
    }

    /** The four operations, by the names that both architectures build their mnemonics from. */
    static final List<Map.Entry<String, FloatOperation>> FLOAT_OPERATIONS = List.of(
            Map.entry("add", FloatUnit::add),
            Map.entry("sub", FloatUnit::subtract),
            Map.entry("mul", FloatUnit::multiply),
            Map.entry("div", FloatUnit::divide));
}
