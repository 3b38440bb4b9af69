package dev.foldsmith.parametric;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.foldsmith.rule.Widths;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** What words mean at fixed widths, in plain arithmetic. A variable without a value is zero. */
final class Evaluation {
    private final Unknowns unknowns;
    private final Widths widths;
    private final Map<Word, BigInteger> values;

    Evaluation(Unknowns unknowns, Widths widths, Map<Word, BigInteger> variables) {
        this.unknowns = unknowns;
        this.widths = widths;
        this.values = new HashMap<>(variables);
    }

    boolean holds(Word truth) {
        return value(truth).signum() != 0;
    }

    BigInteger value(Word word) {
        BigInteger known = values.get(word);
        if (known == null) {
            known = exact(word).mod(ONE.shiftLeft(width(word)));
            values.put(word, known);
        }
        return known;
    }

    private BigInteger exact(Word word) {
        BigInteger a = word.args().isEmpty() ? ZERO : value(word.arg(0));
        BigInteger b = word.args().size() < 2 ? ZERO : value(word.arg(1));
        BigInteger amount = word.amount().at(this::unknown);
        return switch (word.kind()) {
            case LITERAL -> word.value();
            case VARIABLE -> ZERO;
            case NUMBER -> amount;
            case NOT -> a.not();
            case AND -> a.and(b);
            case XOR -> a.xor(b);
            case ITE -> a.signum() != 0 ? b : value(word.arg(2));
            case ADD -> a.add(b);
            case SUB -> a.subtract(b);
            case SHL -> a.shiftLeft(shift(amount, word));
            case LSHR -> a.shiftRight(shift(amount, word));
            case ZEXT, TRUNC -> a;
            case MUL -> a.multiply(b);
            case UDIV -> b.signum() == 0 ? a.not() : a.divide(b);
            case UREM -> b.signum() == 0 ? a.not() : a.mod(b);
            case SDIV -> b.signum() == 0 ? a.not() : signed(word.arg(0)).divide(signed(word.arg(1)));
            case SREM -> b.signum() == 0 ? a.not() : signed(word.arg(0)).remainder(signed(word.arg(1)));
            case BITREVERSE -> reversed(a, width(word), 1);
            case BSWAP -> reversed(a, width(word), 8);
            case EQ -> truth(a.equals(b));
            case ULT -> truth(a.compareTo(b) < 0);
            case SIGN -> truth(signed(word.arg(0)).signum() < 0);
            case NATURAL -> truth(amount.signum() >= 0);
            case UMULO -> truth(!a.multiply(b).equals(value(word.arg(2))));
            case SMULO ->
                truth(!signed(word.arg(0)).multiply(signed(word.arg(1))).equals(signed(word.arg(2))));
        };
    }

    private int shift(BigInteger amount, Word word) {
        if (amount.signum() < 0) {
            throw new AssertionError("a shift by " + amount);
        }
        return amount.min(BigInteger.valueOf(width(word))).intValueExact();
    }

    private BigInteger unknown(int index) {
        return switch (unknowns.meaning(index)) {
            case Unknowns.Width(String name) -> BigInteger.valueOf(widths.bits(name));
            case Unknowns.Multiple(Linear width, int step) ->
                width.at(this::unknown).divide(BigInteger.valueOf(step));
            case Unknowns.Unsigned(Word word) -> value(word);
            case Unknowns.Measured(Unknowns.Measure measure, Word word) -> {
                BigInteger bits = value(word);
                yield BigInteger.valueOf(
                        switch (measure) {
                            case ONES -> bits.bitCount();
                            case LEADING_ZEROS -> width(word) - bits.bitLength();
                            case TRAILING_ZEROS -> bits.setBit(width(word)).getLowestSetBit();
                            case ROTATION ->
                                bits.mod(BigInteger.valueOf(width(word))).intValue();
                        });
            }
        };
    }

    private int width(Word word) {
        return word.width().at(this::unknown).intValueExact();
    }

    private BigInteger signed(Word word) {
        return value(word).testBit(width(word) - 1) ? value(word).subtract(ONE.shiftLeft(width(word))) : value(word);
    }

    private static BigInteger reversed(BigInteger bits, int width, int unit) {
        BigInteger reversed = ZERO;
        for (int low = 0; low < width; low += unit) {
            reversed = reversed.shiftLeft(unit).or(bits.shiftRight(low).mod(ONE.shiftLeft(unit)));
        }
        return reversed;
    }

    private static BigInteger truth(boolean holds) {
        return holds ? ONE : ZERO;
    }
}
