package dev.foldsmith.asm.isa;

import dev.foldsmith.term.Term;
import java.util.List;
import java.util.function.LongPredicate;

/** What one field of an instruction can hold. */
public sealed interface Encoding {
    Encoding SYMBOL = new OfSymbol();

    /** The field in an instruction's shape, which is its text without its atoms. */
    String shape();

    boolean admits(Atom atom);

    /** A register whose number's bit is set, or a variable unless that is only one. */
    record OfRegister(RegisterView view, long numbers) implements Encoding {
        @Override
        public String shape() {
            return "<" + view.names().apply(0) + ">";
        }

        /** Whether a rule must keep the register as it is. */
        public boolean isFixed() {
            return Long.bitCount(numbers) == 1 || view.offset() > 0;
        }

        @Override
        public boolean admits(Atom atom) {
            return atom instanceof Register register
                    && register.vector() == view.vector()
                    && (register.isVariable() ? !isFixed() : (numbers >>> register.number() & 1) == 1);
        }
    }

    /**
     * An integer within bounds. A proof relies on the bounds alone.
     *
     * @param bits how many of its low bits matter. It is held sign-extended from those.
     * @param further what else the encoding asks, which the words say
     */
    record OfNumber(int bits, long least, long greatest, LongPredicate further, String words) implements Encoding {
        static final String SHAPE = "<n>";

        public static OfNumber within(long least, long greatest) {
            return new OfNumber(Long.SIZE, least, greatest, _ -> true, least + ".." + greatest);
        }

        /** Any value of an operand of that width. */
        public static OfNumber ofWidth(int bits) {
            return new OfNumber(bits, -1L << (bits - 1), ~(-1L << (bits - 1)), _ -> true, bits + " bits");
        }

        public OfNumber where(LongPredicate test, String description) {
            return new OfNumber(bits, least, greatest, test, description);
        }

        public long wrap(long value) {
            return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
        }

        public Term wrap(Term value) {
            return value.resize(bits).resizeSigned(Long.SIZE);
        }

        public Term bounds(Term value) {
            return value.slt(value.like(least))
                    .or(value.like(greatest).slt(value))
                    .not();
        }

        public boolean admits(long value) {
            return value >= least && value <= greatest && further.test(value);
        }

        @Override
        public String shape() {
            return SHAPE;
        }

        @Override
        public boolean admits(Atom atom) {
            return atom instanceof Atom.Unknown || (atom instanceof Atom.Immediate(long value) && admits(value));
        }
    }

    /** One of a few floats. */
    record OfReal(List<Double> values) implements Encoding {
        static final String SHAPE = "<f>";

        @Override
        public String shape() {
            return SHAPE;
        }

        @Override
        public boolean admits(Atom atom) {
            return atom instanceof Atom.Real(double value) && values.contains(value);
        }
    }

    /** Any symbol. */
    record OfSymbol() implements Encoding {
        @Override
        public String shape() {
            return "<s>";
        }

        @Override
        public boolean admits(Atom atom) {
            return atom instanceof Atom.Symbol || atom instanceof Atom.Unknown;
        }
    }
}
