package dev.foldsmith.parametric;

import dev.foldsmith.parametric.Word.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Identities that hold at every width, applied as a word is built. Operations on truth values become logic, products are
 * multiplied out, and permutations of bits move to the leaves. A commutative operation's literal is already second.
 */
final class Identities {
    private Identities() {}

    /** An equal word in normal form, or null where the operation is one. */
    static @Nullable Word simplify(Kind kind, Linear width, Linear amount, Word[] args) {
        Word a = args[0];
        Word b = args[Math.min(1, args.length - 1)];
        Words words = a.owner();
        Word logical = a.isTruth() ? logic(kind, width, amount, a, b) : null;
        if (logical != null) {
            return logical;
        }
        return switch (kind) {
            case NOT -> a.isLiteral() ? words.literal(width, a.value().not()) : a.kind() == Kind.NOT ? a.arg(0) : null;
            case AND ->
                a.isLiteral()
                        ? words.literal(width, a.value().and(b.value()))
                        : a == b || b.is(-1) ? a : b.is(0) ? b : null;
            case XOR ->
                a.isLiteral()
                        ? words.literal(width, a.value().xor(b.value()))
                        : a == b ? a.like(0) : b.is(0) ? a : b.is(-1) ? a.not() : null;
            case ITE -> choice(a, b, args[2]);
            case ADD -> sum(a, b, 1);
            case SUB -> a == b ? a.like(0) : sum(a, b, -1);
            case MUL -> product(a, b);
            case UDIV, UREM, SDIV, SREM ->
                Words.isCases(a)
                        ? a.arg(0).ite(a.arg(1).apply(kind, b), a.arg(2).apply(kind, b))
                        : Words.isCases(b) ? b.arg(0).ite(a.apply(kind, b.arg(1)), a.apply(kind, b.arg(2))) : null;
            case SHL, LSHR -> a.is(0) || amount.equals(Linear.ZERO) ? a : null;
            case ZEXT ->
                a.is(0) || a.is(1)
                        ? words.literal(width, a.value())
                        : words.isExactNumber(a) ? words.number(width, a.amount()) : null;
            case TRUNC ->
                width.equals(Linear.ONE)
                        ? a.and(a.like(1)).isZero().not()
                        : a.isLiteral()
                                ? words.literal(width, a.value())
                                : a.kind() == Kind.NUMBER ? words.number(width, a.amount()) : null;
            case BITREVERSE, BSWAP -> permuted(kind, a);
            case EQ, ULT -> a == b ? words.truth(kind == Kind.EQ) : comparison(kind, a, b);
            case SIGN ->
                a.is(0) || a.is(-1)
                        ? words.truth(a.is(-1))
                        : a.kind() == Kind.NOT ? a.arg(0).sign().not() : null;
            case UMULO, SMULO, LITERAL, VARIABLE, NUMBER, NATURAL -> null;
        };
    }

    private static @Nullable Word logic(Kind kind, Linear width, Linear amount, Word a, Word b) {
        Words words = a.owner();
        return switch (kind) {
            case ADD, SUB -> a.xor(b);
            case MUL, SMULO -> a.and(b);
            case UDIV, SDIV, SIGN, BITREVERSE -> a;
            case UREM, SREM, UMULO -> words.truth(false);
            case SHL, LSHR -> a.and(words.atLeast(Linear.ZERO, amount));
            case ZEXT -> a.ite(words.number(width, Linear.ONE), words.number(width, Linear.ZERO));
            case EQ -> a.xor(b).not();
            case ULT -> a.not().and(b);
            default -> null;
        };
    }

    private static @Nullable Word choice(Word condition, Word then, Word otherwise) {
        if (condition.isLiteral() || then == otherwise) {
            return condition.is(0) ? otherwise : then;
        } else if (condition.kind() == Kind.NOT) {
            return condition.arg(0).ite(otherwise, then);
        } else if (then.kind() == Kind.ITE && then.arg(0) == condition) {
            return condition.ite(then.arg(1), otherwise);
        }
        return otherwise.kind() == Kind.ITE && otherwise.arg(0) == condition
                ? condition.ite(then, otherwise.arg(2))
                : null;
    }

    private static @Nullable Word sum(Word a, Word b, int sign) {
        if (a.isLiteral() && b.isLiteral()) {
            return a.owner().literal(a.width(), a.value().add(b.value().multiply(BigInteger.valueOf(sign))));
        }
        Linear left = asNumber(a);
        Linear right = asNumber(b);
        return b.is(0) ? a : left != null && right != null ? a.owner().number(a.width(), left.plus(right, sign)) : null;
    }

    private static @Nullable Linear asNumber(Word word) {
        return word.kind() == Kind.NUMBER
                ? word.amount()
                : Words.isPosition(word) ? Linear.of(word.value().longValue()) : null;
    }

    private static @Nullable Word comparison(Kind kind, Word a, Word b) {
        Words words = a.owner();
        if (!words.isExactNumber(a) && !words.isExactNumber(b)) {
            return null;
        }
        return words.withValue(
                a,
                left -> words.withValue(
                        b, right -> kind == Kind.EQ ? words.equal(left, right) : words.atLeast(right, left.plus(1))));
    }

    /** A sum of shifted monomials, each with its factors in order. */
    private static Word product(Word a, Word b) {
        if (b.isLiteral()) {
            return multiple(a, b.value());
        }
        Word spread = distributed(a, b);
        spread = spread != null ? spread : distributed(b, a);
        if (spread != null) {
            return spread;
        }
        List<Word> factors = new ArrayList<>();
        for (Word monomial : List.of(a, b)) {
            Word rest = monomial;
            for (; rest.kind() == Kind.MUL; rest = rest.arg(0)) {
                factors.add(rest.arg(1));
            }
            factors.add(rest);
        }
        return factors.stream()
                .sorted(Comparator.comparingInt(Word::id))
                .reduce((left, right) -> a.owner().plain(Kind.MUL, a.width(), Linear.ZERO, left, right))
                .orElseThrow();
    }

    private static @Nullable Word distributed(Word over, Word factor) {
        return switch (over.kind()) {
            case ADD, SUB ->
                over.arg(0).mul(factor).apply(over.kind(), over.arg(1).mul(factor));
            case NOT -> factor.neg().sub(over.arg(0).mul(factor));
            case SHL -> over.arg(0).mul(factor).shl(over.amount());
            case ITE -> over.arg(0).ite(over.arg(1).mul(factor), over.arg(2).mul(factor));
            default -> null;
        };
    }

    private static Word multiple(Word word, BigInteger factor) {
        Word sum = word.like(0);
        BigInteger size = factor.abs();
        for (int bit = 0; bit < size.bitLength(); bit++) {
            sum = size.testBit(bit) ? sum.add(word.shl(Linear.of(bit))) : sum;
        }
        return factor.signum() < 0 ? sum.neg() : sum;
    }

    /** Both permutations undo themselves, and pass through bitwise operations. */
    private static @Nullable Word permuted(Kind kind, Word a) {
        boolean mirrors = kind == Kind.BITREVERSE;
        return switch (a.kind()) {
            case LITERAL -> a.is(0) || a.is(-1) ? a : mirrors && a.is(1) ? a.signedMin() : null;
            case NOT -> a.arg(0).apply(kind).not();
            case AND, XOR -> a.arg(0).apply(kind).apply(a.kind(), a.arg(1).apply(kind));
            case ITE -> a.arg(0).ite(a.arg(1).apply(kind), a.arg(2).apply(kind));
            case SHL -> mirrors ? a.arg(0).apply(kind).lshr(a.amount()) : null;
            case LSHR -> mirrors ? a.arg(0).apply(kind).shl(a.amount()) : null;
            default -> a.kind() == kind ? a.arg(0) : null;
        };
    }
}
