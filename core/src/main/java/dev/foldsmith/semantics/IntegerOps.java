package dev.foldsmith.semantics;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Term.Kind;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The meaning of integer instructions and intrinsics, on one lane. The caller adds the operands' poison. */
record IntegerOps(Instruction instruction, LaneScope scope, Terms terms) {
    Lane lower(Op op, List<Lane> in) {
        Term a = in.getFirst().bits();
        Term b = in.get(Math.min(1, in.size() - 1)).bits();
        return switch (op) {
            case ADD, SUB, MUL ->
                Lane.of(
                        wrapped(op, a, b),
                        flag(Flag.NUW, () -> overflows(op, a, b, false))
                                .or(flag(Flag.NSW, () -> overflows(op, a, b, true))));
            case UDIV, SDIV, UREM, SREM -> divide(in.get(0), in.get(1));
            case SHL -> {
                Term shifted = a.shl(b);
                Term poison =
                        oversized(b).or(flag(Flag.NUW, () -> shifted.lshr(b).ne(a)));
                yield Lane.of(
                        shifted, poison.or(flag(Flag.NSW, () -> shifted.ashr(b).ne(a))));
            }
            case LSHR, ASHR -> {
                Supplier<Term> losesBits = () -> a.and(a.like(-1).shl(b).not()).isNonZero();
                yield Lane.of(
                        op == Op.LSHR ? a.lshr(b) : a.ashr(b), oversized(b).or(flag(Flag.EXACT, losesBits)));
            }
            case AND -> Lane.of(a.and(b));
            case OR -> Lane.of(a.or(b), flag(Flag.DISJOINT, () -> a.and(b).isNonZero()));
            case XOR -> Lane.of(a.xor(b));
            case ICMP ->
                Lane.of(
                        compare(instruction.relation(), a, b),
                        flag(Flag.SAMESIGN, () -> a.sign().xor(b.sign())));
            case TRUNC -> {
                Term narrow = a.resize(width());
                Term unsigned = flag(Flag.NUW, () -> narrow.resize(a.width()).ne(a));
                Term signed =
                        flag(Flag.NSW, () -> narrow.resizeSigned(a.width()).ne(a));
                yield Lane.of(narrow, unsigned.or(signed));
            }
            case ZEXT, PTRTOINT, PTRTOADDR -> Lane.of(a.resize(width()), flag(Flag.NNEG, a::sign));
            case SEXT -> Lane.of(a.resizeSigned(width()));
            case ABS -> Lane.of(a.abs(), flag(Flag.EDGE, () -> a.eq(a.signedMin())));
            case SMIN -> Lane.of(a.slt(b).ite(a, b));
            case SMAX -> Lane.of(a.slt(b).ite(b, a));
            case UMIN -> Lane.of(a.ult(b).ite(a, b));
            case UMAX -> Lane.of(a.ult(b).ite(b, a));
            case CTPOP -> Lane.of(a.count(Kind.CTPOP));
            case CTLZ, CTTZ -> Lane.of(a.count(op == Op.CTLZ ? Kind.CTLZ : Kind.CTTZ), flag(Flag.EDGE, a::isZero));
            case BSWAP -> Lane.of(reverse(a, 8));
            case BITREVERSE -> Lane.of(reverse(a, 1));
            case FSHL, FSHR -> {
                Term width = a.like(a.width());
                Term amount = in.get(2).bits().apply(Kind.UREM, width);
                yield Lane.of(
                        op == Op.FSHL
                                ? a.shl(amount).or(b.lshr(width.sub(amount)))
                                : a.shl(width.sub(amount)).or(b.lshr(amount)));
            }
            case PEXT -> Lane.of(gathered(a, b));
            case PDEP -> Lane.of(scattered(a, b));
            case CLMUL ->
                Lane.of(IntStream.range(0, a.width())
                        .mapToObj(i -> b.bit(i).ite(a.shl(a.like(i)), a.like(0)))
                        .reduce(a.like(0), Term::xor));
            case SCMP, UCMP -> {
                Term zero = terms.constant(width(), 0);
                yield Lane.of(
                        a.eq(b).ite(zero, (op == Op.SCMP ? a.slt(b) : a.ult(b)).ite(zero.like(-1), zero.like(1))));
            }
            case UADD_SAT -> Lane.of(overflows(Op.ADD, a, b, false).ite(a.like(-1), a.add(b)));
            case USUB_SAT -> Lane.of(a.ult(b).ite(a.like(0), a.sub(b)));
            case SADD_SAT -> Lane.of(overflows(Op.ADD, a, b, true).ite(extreme(a), a.add(b)));
            case SSUB_SAT -> Lane.of(overflows(Op.SUB, a, b, true).ite(extreme(a), a.sub(b)));
            case USHL_SAT -> Lane.of(a.shl(b).lshr(b).eq(a).ite(a.shl(b), a.like(-1)), oversized(b));
            case SSHL_SAT -> Lane.of(a.shl(b).ashr(b).eq(a).ite(a.shl(b), extreme(a)), oversized(b));

            case SMUL_FIX, UMUL_FIX, SMUL_FIX_SAT, UMUL_FIX_SAT, SDIV_FIX, UDIV_FIX, SDIV_FIX_SAT, UDIV_FIX_SAT ->
                fixedPoint(in.get(0), in.get(1));
            default -> throw Lowering.withoutMeaning(op);
        };
    }

    /** The two members of an overflow intrinsic's result. */
    static List<Lane> withOverflow(Op intrinsic, Lane a, Lane b) {
        Op op = intrinsic.base();
        Term poison = a.poison().or(b.poison());
        return List.of(
                Lane.of(wrapped(op, a.bits(), b.bits()), poison),
                Lane.of(overflows(op, a.bits(), b.bits(), intrinsic.isSigned()), poison));
    }

    private int width() {
        return instruction.type().scalar().bits();
    }

    private Term flag(Flag flag, Supplier<Term> violated) {
        return instruction.has(flag) ? violated.get() : terms.truth(false);
    }

    private static Term oversized(Term amount) {
        return amount.like(amount.width() - 1L).ult(amount);
    }

    /** The signed limit on the side of the value's sign. */
    private static Term extreme(Term value) {
        return value.sign().ite(value.signedMin(), value.signedMin().not());
    }

    private static Term wrapped(Op op, Term a, Term b) {
        return op == Op.ADD ? a.add(b) : op == Op.SUB ? a.sub(b) : a.mul(b);
    }

    static Term overflows(Op op, Term a, Term b, boolean signed) {
        if (op == Op.MUL) {
            return a.test(signed ? Kind.SMULO : Kind.UMULO, b);
        } else if (!signed) {
            return op == Op.ADD ? b.not().ult(a) : a.ult(b);
        }
        Term differ = a.sign().xor(b.sign());
        return (op == Op.ADD ? differ.not() : differ)
                .and(a.sign().xor(wrapped(op, a, b).sign()));
    }

    static Term compare(Relation relation, Term a, Term b) {
        if (relation.less() == relation.greater()) {
            return relation.equal() ? a.eq(b) : a.ne(b);
        }
        Kind less = relation.isSigned() ? Kind.SLT : Kind.ULT;
        Term strict = relation.less() == relation.equal() ? b.test(less, a) : a.test(less, b);
        return relation.equal() ? strict.not() : strict;
    }

    private Lane divide(Lane dividend, Lane divisor) {
        Term a = dividend.bits();
        Term b = divisor.bits();
        boolean signed = instruction.op().isSigned();
        scope.undefinedIf(divisor.poison().or(b.isZero()));
        if (signed) {
            scope.undefinedIf(b.eq(b.like(-1)).and(dividend.poison().or(a.eq(a.signedMin()))));
        }
        Kind remainder = signed ? Kind.SREM : Kind.UREM;
        return instruction.op() == Op.UREM || instruction.op() == Op.SREM
                ? Lane.of(a.apply(remainder, b))
                : Lane.of(
                        a.apply(signed ? Kind.SDIV : Kind.UDIV, b),
                        flag(Flag.EXACT, () -> a.apply(remainder, b).isNonZero()));
    }

    /** The bits under the mask, packed at the low end. */
    private static Term gathered(Term value, Term mask) {
        Term packed = value.like(0);
        for (int i = value.width() - 1; i >= 0; i--) {
            packed = mask.bit(i).ite(packed.resize(value.width() - 1).concat(value.bit(i)), packed);
        }
        return packed;
    }

    /** The low bits, spread to the places of the mask's ones. */
    private static Term scattered(Term value, Term mask) {
        List<Term> bits = new ArrayList<>();
        Term left = value;
        for (int i = 0; i < value.width(); i++) {
            bits.add(mask.bit(i).and(left.bit(0)));
            left = mask.bit(i).ite(left.extract(1, value.width() - 1).resize(value.width()), left);
        }
        return bits.reversed().stream().reduce(Term::concat).orElseThrow();
    }

    private static Term reverse(Term a, int unit) {
        return IntStream.range(0, a.width() / unit)
                .mapToObj(i -> a.extract(i * unit, unit))
                .reduce(Term::concat)
                .orElseThrow();
    }

    /** An inexact result may be rounded either way. Overflow is undefined unless the operation saturates. */
    private Lane fixedPoint(Lane left, Lane right) {

        boolean signed = instruction.op().isSigned();
        int width = left.bits().width();
        Term a = left.bits().resize(2 * width + 2, signed);
        Term b = right.bits().resize(2 * width + 2, signed);
        Term unit = a.like(1).shl(a.like(instruction.numbers().getFirst()));
        boolean divides = instruction.op().base().isDivision();
        Term numerator = a.mul(divides ? unit : b);
        Term denominator = divides ? b : unit;
        if (divides) {
            scope.undefinedIf(right.poison().or(b.isZero()));
        }
        Term away = numerator.apply(Kind.SREM, denominator).isNonZero().and(scope.choose(1));
        Term direction = numerator.sign().xor(denominator.sign()).ite(a.like(-1), a.like(1));
        Term exact = numerator.apply(Kind.SDIV, denominator).add(away.ite(direction, a.like(0)));
        Term result = exact.resize(width);
        Term overflow = result.resize(exact.width(), signed).ne(exact);
        if (!instruction.op().saturates()) {
            scope.undefinedIf(overflow.and(left.poison().or(right.poison()).not()));
        }
        Term limit =
                signed ? exact.sign().ite(result.signedMin(), result.signedMin().not()) : result.like(-1);
        return Lane.of(overflow.ite(limit, result));
    }
}
