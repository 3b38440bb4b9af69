package dev.foldsmith.parametric;

import java.util.ArrayList;
import java.util.List;

/** The natural numbers that {@link Linear} forms are made of, what each stands for, and their evident bounds. */
final class Unknowns {
    /** How many width facts one inequality may be put together from: {@code W3 > W1} may take two. */
    private static final int CHAINED_FACTS = 2;

    private final List<Meaning> meanings = new ArrayList<>();
    private final List<Linear> widthFacts = new ArrayList<>();

    /** What an unknown stands for. */
    sealed interface Meaning {}

    /** A width variable. */
    record Width(String name) implements Meaning {}

    /** How many times a step goes into a width that is a multiple of it. */
    record Multiple(Linear width, int step) implements Meaning {}

    /** A word, read as an unsigned number. */
    record Unsigned(Word word) implements Meaning {}

    /** A number that a word determines, and that is at most the word's width. */
    record Measured(Measure measure, Word word) implements Meaning {}

    enum Measure {
        ONES,
        LEADING_ZEROS,
        TRAILING_ZEROS,
        /** The word modulo its width. */
        ROTATION
    }

    Linear of(Meaning meaning) {
        if (!meanings.contains(meaning)) {
            meanings.add(meaning);
        }
        return Linear.unknown(meanings.indexOf(meaning));
    }

    int size() {
        return meanings.size();
    }

    Meaning meaning(int index) {
        return meanings.get(index);
    }

    /** Notes a form over widths that is not negative at any widths that the rule admits. */
    void assume(Linear fact) {
        if (!widthFacts.contains(fact)) {
            widthFacts.add(fact);
        }
    }

    /** Whether a word of the width evidently holds the number. It does up to 2W - 1, which is below 2^W. */
    boolean fits(Linear number, Linear width) {
        return isNatural(number) && isNatural(width.times(2).plus(-1).minus(number));
    }

    /** Whether the form is evidently not negative. */
    boolean isNatural(Linear form) {
        Linear least = form;
        for (int index : form.unknowns()) {
            if (form.coefficient(index) < 0 && meaning(index) instanceof Measured(Measure _, Word word)) {
                least = least.plus(word.width().minus(Linear.unknown(index)), form.coefficient(index));
            }
        }
        return follows(least, CHAINED_FACTS);
    }

    private boolean follows(Linear form, int facts) {
        long least = form.constant();
        boolean rises = true;
        for (int index : form.unknowns()) {
            rises &= form.coefficient(index) > 0;
            least += meaning(index) instanceof Width ? form.coefficient(index) : 0;
        }
        return (rises && least >= 0)
                || (facts > 0 && widthFacts.stream().anyMatch(fact -> follows(form.minus(fact), facts - 1)));
    }
}
