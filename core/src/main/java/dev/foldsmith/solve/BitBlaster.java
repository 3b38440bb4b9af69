package dev.foldsmith.solve;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.solve.BitOrder.Bit;
import dev.foldsmith.term.Expansion;
import dev.foldsmith.term.Term;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * Decides a term by building a decision diagram for each of its bits. In a good order of the
 * variables' bits, sums, comparisons and bitwise operations stay linear in the width, so most folds take far less than a
 * millisecond at any width.
 */
final class BitBlaster {

    final Diagrams diagrams;
    private final Map<Term, int[]> bits = new HashMap<>();
    final List<Bit> order;

    BitBlaster(List<Bit> order, int steps) {
        this.order = order;
        this.diagrams = new Diagrams(steps);
        for (int level = 0; level < order.size(); level++) {
            Bit bit = order.get(level);
            bits.computeIfAbsent(bit.variable(), variable -> new int[variable.width()])[bit.index()] =
                    diagrams.variable(level);
        }
    }

    /** Values that make a diagram true, with as many zeros at its top as it allows. */
    Answer pick(int set) {
        int diagram = set;
        if (diagram == Diagrams.FALSE) {
            return Answer.NONE;
        }
        Map<Term, BigInteger> values = new HashMap<>();
        while (diagram != Diagrams.TRUE) {
            int level = diagrams.level(diagram);
            boolean one = diagrams.cofactor(diagram, level, 0) == Diagrams.FALSE;
            if (one) {
                values.merge(
                        order.get(level).variable(),
                        BigInteger.ONE.shiftLeft(order.get(level).index()),
                        BigInteger::or);
            }
            diagram = diagrams.cofactor(diagram, level, one ? 1 : 0);
        }
        return new Answer.Found(values);
    }

    int[] of(Term term) {
        int[] known = bits.get(term);
        if (known == null) {
            known = blast(term);
            Deadline.check();
            bits.put(term, known);
        }
        return known;
    }

    private int[] blast(Term term) {
        int width = term.width();
        switch (term.kind()) {
            case CONSTANT -> {
                return each(width, i -> term.value().testBit(i) ? Diagrams.TRUE : Diagrams.FALSE);
            }
            case SDIV, SREM, CTPOP, CTLZ, CTTZ, UMULO, SMULO -> {
                return of(Expansion.of(term));
            }
            default -> {}
        }
        int[] a = of(term.arg(0));
        int[] b = of(term.arg(term.arity() / 2));
        return switch (term.kind()) {
            case NOT -> each(width, i -> a[i] ^ 1);
            case AND -> each(width, i -> diagrams.and(a[i], b[i]));
            case OR -> each(width, i -> diagrams.or(a[i], b[i]));
            case XOR -> each(width, i -> diagrams.xor(a[i], b[i]));
            case ADD -> sum(a, b, 0);
            case SUB -> sum(a, b, 1);
            case MUL -> product(a, b, term.arg(1).isConstant());
            case UDIV, UREM -> divide(a, b, term.kind() == Term.Kind.UDIV);
            case SHL, LSHR, ASHR -> shift(term.kind(), a, b);
            case EQ -> {
                int equal = Diagrams.TRUE;
                for (int i = 0; i < a.length; i++) {
                    equal = diagrams.and(equal, diagrams.xor(a[i], b[i]) ^ 1);
                }
                yield new int[] {equal};
            }
            case ULT, SLT -> new int[] {less(a, b, term.kind() == Term.Kind.SLT)};
            case ITE -> select(a[0], b, of(term.arg(2)));
            case SEXT -> each(width, i -> a[Math.min(i, a.length - 1)]);
            case EXTRACT -> Arrays.copyOfRange(a, term.offset(), term.offset() + width);
            case CONCAT -> each(width, i -> i < b.length ? b[i] : a[i - b.length]);
            default -> throw new IllegalStateException("no diagram for " + term.kind());
        };
    }

    private static int[] each(int width, IntUnaryOperator bit) {
        int[] result = new int[width];
        Arrays.setAll(result, bit);
        return result;
    }

    private int[] select(int condition, int[] then, int[] otherwise) {
        return each(then.length, i -> diagrams.ite(condition, then[i], otherwise[i]));
    }

    private int[] sum(int[] a, int[] b, int subtract) {
        int[] result = new int[a.length];
        int carry = subtract;
        for (int i = 0; i < a.length; i++) {
            int differ = diagrams.xor(a[i], b[i] ^ subtract);
            result[i] = diagrams.xor(differ, carry);
            carry = i + 1 < a.length ? diagrams.ite(differ, carry, a[i]) : carry;
        }
        return result;
    }

    private int less(int[] a, int[] b, boolean signed) {
        int less = Diagrams.FALSE;
        for (int i = 0; i < a.length; i++) {
            less = diagrams.ite(diagrams.xor(a[i], b[i]), signed && i == a.length - 1 ? a[i] : b[i], less);
        }
        return less;
    }

    /** A negative constant factor is subtracted, since its magnitude has fewer bits. */
    private int[] product(int[] a, int[] b, boolean constant) {
        int[] result = new int[a.length];
        int negative = constant ? b[b.length - 1] : 0;
        int[] factor = negative == 1 ? sum(result, b, 1) : b;
        for (int step = 0; step < a.length; step++) {
            int by = step;
            if (factor[by] != Diagrams.FALSE) {
                result = sum(
                        result,
                        each(a.length, i -> i < by ? Diagrams.FALSE : diagrams.and(a[i - by], factor[by])),
                        negative);
            }
        }
        return result;
    }

    private int[] divide(int[] a, int[] b, boolean wantQuotient) {
        int[] divisor = Arrays.copyOf(b, b.length + 1);
        int[] quotient = new int[a.length];
        int[] remainder = new int[divisor.length];
        for (int i = a.length - 1; i >= 0; i--) {
            System.arraycopy(remainder, 0, remainder, 1, a.length);
            remainder[0] = a[i];
            quotient[i] = less(remainder, divisor, false) ^ 1;
            int fits = quotient[i];
            remainder = sum(remainder, each(divisor.length, j -> diagrams.and(fits, divisor[j])), 1);
        }
        return wantQuotient ? quotient : Arrays.copyOf(remainder, a.length);
    }

    private int[] shift(Term.Kind kind, int[] a, int[] amount) {
        int fill = kind == Term.Kind.ASHR ? a[a.length - 1] : Diagrams.FALSE;
        int[] result = a;
        int oversized = Diagrams.FALSE;
        for (int stage = 0; stage < amount.length; stage++) {
            if (stage > 30 || 1 << stage >= a.length) {
                oversized = diagrams.or(oversized, amount[stage]);
            } else {
                int[] before = result;
                int by = kind == Term.Kind.SHL ? -(1 << stage) : 1 << stage;
                result = select(
                        amount[stage],
                        each(a.length, i -> i + by < 0 || i + by >= a.length ? fill : before[i + by]),
                        before);
            }
        }
        return select(oversized, each(a.length, _ -> fill), result);
    }
}
