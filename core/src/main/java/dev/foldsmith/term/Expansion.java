package dev.foldsmith.term;

import dev.foldsmith.term.Term.Kind;

/** The operations that solvers lack, written in those that they have. */
public final class Expansion {
    private Expansion() {}

    public static Term of(Term term) {
        Term a = term.args[0];
        Term b = term.args[term.args.length - 1];
        return switch (term.kind) {
            case SDIV, SREM -> signedDivision(term.kind, a, b);
            case CTPOP -> population(a).resize(a.width);
            case CTLZ, CTTZ -> {
                int bits = Math.min(a.width, 32 - Integer.numberOfLeadingZeros(a.width));
                Term count = a.owner.constant(bits, a.width);
                for (int zeros = a.width - 1; zeros >= 0; zeros--) {
                    count = a.bit(term.kind == Kind.CTTZ ? zeros : a.width - 1 - zeros)
                            .ite(count.like(zeros), count);
                }
                yield count.resize(a.width);
            }
            case UMULO, SMULO -> {
                boolean signed = term.kind == Kind.SMULO;
                Term exact = a.resize(2 * a.width, signed).mul(b.resize(2 * a.width, signed));
                yield exact.ne(exact.resize(a.width).resize(2 * a.width, signed));
            }
            default -> throw new IllegalArgumentException(term.kind + " needs no expansion");
        };
    }

    static Term signedDivision(Kind kind, Term a, Term b) {
        Term magnitude =
                a.abs().apply(kind == Kind.SDIV ? Kind.UDIV : Kind.UREM, Simplifier.isShiftedOne(b) ? b : b.abs());
        return (kind == Kind.SDIV ? a.sign().xor(b.sign()) : a.sign()).ite(magnitude.neg(), magnitude);
    }

    private static Term population(Term a) {
        if (a.width == 1) {
            return a;
        }
        Term low = population(a.extract(0, a.width / 2));
        Term high = population(a.extract(a.width / 2, a.width - a.width / 2));
        return low.resize(high.width + 1).add(high.resize(high.width + 1));
    }
}
