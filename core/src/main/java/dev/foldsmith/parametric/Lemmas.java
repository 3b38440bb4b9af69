package dev.foldsmith.parametric;

import dev.foldsmith.parametric.Unknowns.Measure;
import dev.foldsmith.parametric.Unknowns.Measured;
import dev.foldsmith.parametric.Word.Kind;
import java.util.ArrayList;
import java.util.List;

/** Truths, at every width, about what an automaton cannot compute: counts, products, quotients and permutations. */
final class Lemmas {
    private final Words words;
    private final List<Word> cone;
    private final boolean shifts;
    private final List<Word> lemmas = new ArrayList<>();

    private Lemmas(Word goal) {
        this.words = goal.owner();
        this.cone = Words.cone(goal);
        this.shifts = cone.stream().anyMatch(word -> word.kind() == Kind.SHL || word.kind() == Kind.LSHR);
    }

    /** The lemmas that bear on a goal. Each holds whatever its variables are. */
    static List<Word> about(Word goal) {
        Lemmas found = new Lemmas(goal);
        for (int index = 0; index < found.words.unknowns().size(); index++) {
            found.unknown(index);
        }
        found.cone.forEach(found::operation);
        return found.lemmas;
    }

    private void unknown(int index) {
        Linear number = Linear.unknown(index);
        switch (words.unknowns().meaning(index)) {
            case Unknowns.Width _ -> lemmas.add(words.atLeast(number, Linear.ONE));
            case Unknowns.Multiple _, Unknowns.Unsigned _ -> {}
            case Measured(Measure measure, Word word) -> {
                lemmas.add(words.atLeast(word.width(), number));
                measured(measure, word, number);
                for (int earlier = 0; earlier < index; earlier++) {
                    if (words.unknowns().meaning(earlier) instanceof Measured(Measure same, Word other)
                            && same == measure
                            && (measure == Measure.ONES || measure == Measure.ROTATION)
                            && other.width().equals(word.width())) {
                        lemmas.add(word.eq(other).implies(words.equal(number, Linear.unknown(earlier))));
                    }
                }
            }
        }
    }

    private void measured(Measure measure, Word word, Linear number) {
        Word ones = word.like(-1);
        Linear width = word.width();
        switch (measure) {
            case TRAILING_ZEROS ->
                lemmas.add(
                        word.and(ones.shl(number.plus(1)).not()).eq(word.like(1).shl(number)));
            case LEADING_ZEROS ->
                lemmas.add(word.and(ones.lshr(number.plus(1)).not())
                        .eq(word.signedMin().lshr(number)));
            case ONES -> {
                lemmas.add(words.atLeast(Linear.ZERO, number).eq(word.isZero()));
                lemmas.add(words.atLeast(Linear.ONE, number)
                        .eq(word.and(word.add(ones)).isZero()));
                lemmas.add(words.atLeast(number, width).eq(word.eq(ones)));
            }
            case ROTATION -> {
                lemmas.add(words.atLeast(width, number.plus(1)));
                lemmas.add(words.withValue(
                        word,
                        whole -> words.atLeast(whole, width)
                                .ite(
                                        words.atLeast(whole, width.times(2))
                                                .or(words.equal(number, whole.minus(width))),
                                        words.equal(number, whole))));
            }
        }
    }

    private void operation(Word word) {
        switch (word.kind()) {
            case MUL -> {
                product(word, word.arg(0), word.arg(1));
                product(word, word.arg(1), word.arg(0));
                congruence(word);
            }
            case UREM, SREM -> {
                remainder(word, word.arg(0), word.arg(1));
                congruence(word);
            }
            case UDIV, SDIV -> {
                quotient(word, word.arg(0), word.arg(1));
                congruence(word);
            }
            case ULT -> {
                // Frames share nothing but atoms, so these tell each of them which of two values a word has.
                if (word.arg(0).is(1) && shifts) {
                    lemmas.add(word.or(word.arg(1).isZero()).or(word.arg(1).eq(word.arg(0))));
                }
            }
            case EQ -> {
                for (Kind permutation : List.of(Kind.BITREVERSE, Kind.BSWAP)) {
                    if (has(permutation, word.arg(0).width())) {
                        lemmas.add(word.eq(
                                word.arg(0).apply(permutation).eq(word.arg(1).apply(permutation))));
                    }
                }
            }
            default -> {}
        }
    }

    private boolean has(Kind kind, Linear width) {
        return cone.stream()
                .anyMatch(word -> word.kind() == kind && word.width().equals(width));
    }

    /** A mask of the bits below the lowest one that is set. */
    private static Word trailingZeros(Word word) {
        return word.not().and(word.add(word.like(-1)));
    }

    /** A product ends in its factor's zeros, and in no more where the other factor is odd. */
    private void product(Word product, Word factor, Word other) {
        lemmas.add(product.and(trailingZeros(factor)).isZero());
        lemmas.add(other.and(other.like(1)).isZero().or(product.isZero().eq(factor.isZero())));
    }

    private void remainder(Word rest, Word dividend, Word divisor) {
        Word small = rest.kind() == Kind.UREM
                ? rest.ult(divisor)
                : rest.abs().ult(divisor.abs()).and(rest.isZero().or(rest.sign().eq(dividend.sign())));
        lemmas.add(divisor.isZero()
                .or(small.and(rest.xor(dividend).and(trailingZeros(divisor)).isZero())));
    }

    private void quotient(Word quotient, Word dividend, Word divisor) {
        boolean signed = quotient.kind() == Kind.SDIV;
        Word small = signed ? dividend.abs().ult(divisor.abs()) : dividend.ult(divisor);
        lemmas.add(divisor.isZero().or(quotient.isZero().eq(small)));
        if (has(Kind.MUL, quotient.width())) {
            Word rest = dividend.apply(signed ? Kind.SREM : Kind.UREM, divisor);
            lemmas.add(divisor.isZero().or(quotient.mul(divisor).add(rest).eq(dividend)));
        }
    }

    /** Operations of one kind that share an operand agree where their other operands do. */
    private void congruence(Word word) {
        for (Word other : cone.subList(0, cone.indexOf(word))) {
            for (int i = 0; i < 2 && other.kind() == word.kind(); i++) {
                for (int j = 0; j < 2; j++) {
                    if (word.arg(i) == other.arg(j) && (i == j || word.kind() == Kind.MUL)) {
                        lemmas.add(word.arg(1 - i).eq(other.arg(1 - j)).implies(word.eq(other)));
                    }
                }
            }
        }
    }
}
