package dev.foldsmith.parametric;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.parametric.Word.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Builds and shares the words of one rule. It is not thread-safe. */
final class Words {
    /** Multiplying out may take exponentially many steps. A fold takes some hundreds. */
    private static final int MAX_STEPS = 20_000;

    /** A literal with more bits is past any width that the parser takes, so nothing is lost by not counting with it. */
    private static final int POSITION_BITS = 12;

    private final Unknowns unknowns = new Unknowns();
    private final Map<List<Object>, Word> known = new HashMap<>();
    private int count;
    private int steps;

    Unknowns unknowns() {
        return unknowns;
    }

    Word variable(Linear width) {
        return new Word(this, count++, Kind.VARIABLE, width, List.of(), Linear.ZERO, BigInteger.ZERO);
    }

    Word literal(Linear width, BigInteger value) {
        BigInteger wrapped = width.isConstant()
                ? Literal.of(new Type.Int((int) width.constant()), value).value()
                : value;
        return intern(Kind.LITERAL, width, List.of(), Linear.ZERO, wrapped);
    }

    Word truth(boolean value) {
        return literal(Linear.ONE, value ? BigInteger.ONE : BigInteger.ZERO);
    }

    Word number(Linear width, Linear number) {
        if (number.isConstant()) {
            return literal(width, BigInteger.valueOf(number.constant()));
        } else if (width.equals(Linear.ONE)) {
            throw new OutOfReach("the parity of a width or a count");
        }
        return plain(Kind.NUMBER, width, number);
    }

    /** Whether {@code a >= b}. A comparison and its negation share one word. */
    Word atLeast(Linear a, Linear b) {
        Linear difference = a.minus(b);
        if (difference.isConstant()) {
            return truth(difference.constant() >= 0);
        }
        return difference.isUpright()
                ? plain(Kind.NATURAL, Linear.ONE, difference)
                : atLeast(b, a.plus(1)).not();
    }

    Word equal(Linear a, Linear b) {
        return atLeast(a, b).and(atLeast(b, a));
    }

    /** A word that depends on another's unsigned value, which is a linear form in each of a few cases. */
    Word withValue(Word word, Function<Linear, Word> use) {
        if (word.isTruth()) {
            return word.ite(use.apply(Linear.ONE), use.apply(Linear.ZERO));
        } else if (isExactNumber(word)) {
            return use.apply(word.amount());
        } else if (word.kind() == Kind.ZEXT) {
            return withValue(word.arg(0), use);
        } else if (isCases(word)) {
            return word.arg(0).ite(withValue(word.arg(1), use), withValue(word.arg(2), use));
        } else if (!isPosition(word) || word.value().signum() < 0) {
            return use.apply(unknowns.of(new Unknowns.Unsigned(word)));
        }
        int value = word.value().intValue();
        Word cases = use.apply(Linear.of(value));
        for (int bit = word.value().bitLength() - 1; bit > 0; bit--) {
            if (word.value().testBit(bit) && !unknowns.isNatural(word.width().plus(-bit - 1))) {
                cases = atLeast(Linear.of(bit), word.width()).ite(use.apply(Linear.of(value % (1 << bit))), cases);
            }
        }
        return cases;
    }

    /** Whether the word is a number that does not wrap. */
    boolean isExactNumber(Word word) {
        return word.kind() == Kind.NUMBER && unknowns.fits(word.amount(), word.width());
    }

    /** Whether the word is a literal that is small enough to be a bit's position. */
    static boolean isPosition(Word word) {
        return word.isLiteral() && word.value().bitLength() <= POSITION_BITS;
    }

    /** Whether the word is a choice whose arms are better taken one by one, unlike those of an abs or a minimum. */
    static boolean isCases(Word word) {
        return word.kind() == Kind.ITE
                && (word.arg(0).kind() == Kind.VARIABLE
                        || word.arg(1).isLiteral()
                        || word.arg(2).isLiteral());
    }

    /** The operation in normal form. */
    Word make(Kind kind, Linear width, Linear amount, Word... args) {
        if (++steps > MAX_STEPS) {
            throw new OutOfReach("too many terms");
        }
        if (commutes(kind)
                && (args[0].isLiteral() == args[1].isLiteral() ? args[0].id() > args[1].id() : args[0].isLiteral())) {
            Word first = args[1];
            args[1] = args[0];
            args[0] = first;
        }
        Word simpler = Identities.simplify(kind, width, amount, args);
        return simpler != null ? simpler : plain(kind, width, amount, args);
    }

    private static boolean commutes(Kind kind) {
        return switch (kind) {
            case AND, XOR, ADD, MUL, EQ, UMULO, SMULO -> true;
            default -> false;
        };
    }

    /** The operation as it stands. */
    Word plain(Kind kind, Linear width, Linear amount, Word... args) {
        return intern(kind, width, List.of(args), amount, BigInteger.ZERO);
    }

    private Word intern(Kind kind, Linear width, List<Word> args, Linear amount, BigInteger value) {
        return known.computeIfAbsent(
                List.of(kind, width, args, amount, value),
                _ -> new Word(this, count++, kind, width, args, amount, value));
    }

    /** Every word that the root is made of, each after its arguments. */
    static List<Word> cone(Word root) {
        List<Word> cone = new ArrayList<>(List.of(root));
        Set<Word> seen = new HashSet<>(cone);
        for (int i = 0; i < cone.size(); i++) {
            for (Word arg : cone.get(i).args()) {
                if (seen.add(arg)) {
                    cone.add(arg);
                }
            }
        }
        cone.sort(Comparator.comparingInt(Word::id));
        return cone;
    }
}
