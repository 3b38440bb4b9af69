package dev.foldsmith.parametric;

import dev.foldsmith.solve.IntegerSolver;
import dev.foldsmith.solve.IntegerSolver.Int;
import dev.foldsmith.solve.IntegerSolver.Truth;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Words as natural numbers below a symbolic 2^W, in linear arithmetic. Sums and comparisons are exact. Anything else is
 * a number within bounds, so only a contradiction carries over. {@link Products} adds products and quotients.
 */
final class IntegerView {
    /** A left shift by up to so many bits wraps in few enough ways to list them. */
    private static final int LISTED_SHIFT = 2;

    private final IntegerSolver solver;
    private final Powers powers;
    private final List<Int> unknowns = new ArrayList<>();
    private final Map<Linear, Int> forms = new HashMap<>();
    private final Map<Word, Int> values = new LinkedHashMap<>();
    private final Map<Word, Truth> truths = new LinkedHashMap<>();

    IntegerView(IntegerSolver solver, Unknowns meanings) {
        this.solver = solver;
        this.powers = new Powers(solver, this::form);
        for (int index = 0; index < meanings.size(); index++) {
            unknowns.add(solver.anyInt());
            solver.assume(unknowns.getLast().atLeast(0));
        }
        for (int index = 0; index < meanings.size(); index++) {
            if (meanings.meaning(index) instanceof Unknowns.Unsigned(Word word)) {
                solver.assume(unknowns.get(index).eq(value(word)));
            }
        }
    }

    IntegerSolver solver() {
        return solver;
    }

    Int unknown(int index) {
        return unknowns.get(index);
    }

    /** The words that have been viewed so far, truth values included. */
    List<Word> viewed() {
        List<Word> all = new ArrayList<>(values.keySet());
        all.addAll(truths.keySet());
        return all;
    }

    Int form(Linear form) {
        return forms.computeIfAbsent(form, _ -> {
            Int sum = solver.constant(form.constant());
            for (int index : form.unknowns()) {
                sum = sum.plus(unknowns.get(index).times(form.coefficient(index)));
            }
            return sum;
        });
    }

    Truth truth(Word word) {
        Truth known = truths.get(word);
        if (known == null) {
            known = switch (word.kind()) {
                case LITERAL -> solver.constant(!word.is(0));
                case NOT -> truth(word.arg(0)).not();
                case AND -> truth(word.arg(0)).and(truth(word.arg(1)));
                case XOR -> truth(word.arg(0)).iff(truth(word.arg(1))).not();
                case ITE -> truth(word.arg(0)).ite(truth(word.arg(1)), truth(word.arg(2)));
                case EQ -> value(word.arg(0)).eq(value(word.arg(1)));
                case ULT -> value(word.arg(0)).below(value(word.arg(1)));
                case SIGN -> isNegative(word.arg(0));
                case NATURAL -> form(word.amount()).atLeast(0);
                default -> solver.anyTruth();
            };
            truths.put(word, known);
        }
        return known;
    }

    Truth isNegative(Word word) {
        return value(word).atLeast(half(word));
    }

    /** 2^W, where W is the word's width. */
    Int modulus(Word word) {
        return powers.of(word.width());
    }

    Int half(Word word) {
        return powers.of(word.width().plus(-1));
    }

    Int value(Word word) {
        Int known = values.get(word);
        if (known == null) {
            known = translate(word);
            values.put(word, known);
        }
        return known;
    }

    private Int translate(Word word) {
        Int modulus = modulus(word);
        return switch (word.kind()) {
            case LITERAL -> literal(word);
            case NUMBER -> number(word);
            case NOT -> modulus.plus(-1).minus(value(word.arg(0)));
            case AND -> conjunction(word);
            case XOR ->
                value(word.arg(0))
                        .plus(value(word.arg(1)))
                        .minus(value(word.arg(0).and(word.arg(1))).times(2));
            case ITE -> truth(word.arg(0)).ite(value(word.arg(1)), value(word.arg(2)));
            case ADD -> {
                Int sum = value(word.arg(0)).plus(value(word.arg(1)));
                yield sum.below(modulus).ite(sum, sum.minus(modulus));
            }
            case SUB -> {
                Int difference = value(word.arg(0)).minus(value(word.arg(1)));
                yield difference.atLeast(0).ite(difference, difference.plus(modulus));
            }
            case SHL -> leftShift(word);
            case LSHR -> rightShift(word);
            case ZEXT -> value(word.arg(0));
            case TRUNC -> wrapped(value(word.arg(0)), word, 1);
            default -> any(word);
        };
    }

    private Int any(Word word) {
        Int value = solver.anyInt();
        solver.assume(value.atLeast(0).and(value.below(modulus(word))));
        return value;
    }

    /** A natural number modulo the word's 2^W: exactly where it wraps at most so many times, else bounded. */
    Int wrapped(Int exact, Word word, int turns) {
        Int value = any(word);
        Truth cases = exact.minus(value).atLeast(modulus(word).times(turns + 1L));
        for (int i = 0; i <= turns; i++) {
            cases = cases.or(exact.eq(value.plus(modulus(word).times(i))));
        }
        solver.assume(exact.atLeast(0).implies(cases));
        return value;
    }

    private Int literal(Word word) {
        BigInteger literal = word.value();
        Int value = literal.signum() < 0 ? modulus(word).plus(solver.constant(literal)) : solver.constant(literal);
        powers.makeExact(word.width(), literal.bitLength() + 1);
        for (int width = literal.bitLength() - 1; width >= 1; width--) {
            value = form(word.width())
                    .eq(width)
                    .ite(solver.constant(literal.mod(BigInteger.ONE.shiftLeft(width))), value);
        }
        return value;
    }

    private Int number(Word word) {
        Int exact = form(word.amount());
        return word.owner().isExactNumber(word) ? exact : wrapped(exact.plus(modulus(word)), word, 2);
    }

    private Int conjunction(Word word) {
        Int a = value(word.arg(0));
        Int b = value(word.arg(1));
        Int value = any(word);
        solver.assume(a.atLeast(value).and(b.atLeast(value)));
        solver.assume(a.plus(b).minus(value).below(modulus(word)));
        return value;
    }

    private Int leftShift(Word word) {
        Word operand = word.arg(0);
        Linear amount = word.amount();
        if (operand.is(1) || operand.is(-1)) {
            Int power = powers.of(amount);
            return form(amount.minus(word.width()))
                    .below(0)
                    .ite(operand.is(1) ? power : modulus(word).minus(power), solver.constant(0));
        } else if (amount.isConstant()) {
            int turns = (1 << Math.min(amount.constant(), LISTED_SHIFT)) - 1;
            return wrapped(powers.of(amount).times(value(operand)), word, turns);
        }
        return shifted(word);
    }

    private Int rightShift(Word word) {
        Word operand = word.arg(0);
        Linear kept = word.width().minus(word.amount());
        if (operand.is(-1)) {
            return form(kept).atLeast(0).ite(powers.of(kept).plus(-1), solver.constant(0));
        }
        Int value = shifted(word);
        if (word.amount().isConstant()) {
            Int unit = powers.of(word.amount());
            Int rest = value(operand).minus(unit.times(value));
            solver.assume(rest.atLeast(0).and(rest.below(unit)));
        } else {
            solver.assume(form(word.amount()).eq(0).or(value(operand).atLeast(value.times(2))));
        }
        return value;
    }

    private Int shifted(Word word) {
        Int value = any(word);
        solver.assume(form(word.amount()).eq(0).implies(value.eq(value(word.arg(0)))));
        return value;
    }
}
