package dev.foldsmith.semantics;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Term.Kind;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The meaning of integer instructions and intrinsics, on one lane. The caller adds the operands' poison. */
final class IntegerOps {
    private IntegerOps() {}

    static Lane lower(Instruction instruction, Op op, List<Lane> in, LaneScope scope) {
        Term a = in.getFirst().bits();
        Term b = in.get(Math.min(1, in.size() - 1)).bits();
        return switch (op) {
            case ADD, SUB, MUL ->
                Lane.of(
                        wrapped(op, a, b),
                        flag(instruction, Flag.NUW, a, () -> overflows(op, a, b, false))
                                .or(flag(instruction, Flag.NSW, a, () -> overflows(op, a, b, true))));
            case UDIV, SDIV, UREM, SREM -> divide(instruction, in.get(0), in.get(1), scope);
            case SHL ->
                Lane.of(
                        a.shl(b),
                        oversized(b)
                                .or(flag(
                                        instruction,
                                        Flag.NUW,
                                        a,
                                        () -> a.shl(b).lshr(b).ne(a)))
                                .or(flag(
                                        instruction,
                                        Flag.NSW,
                                        a,
                                        () -> a.shl(b).ashr(b).ne(a))));
            case LSHR, ASHR ->
                Lane.of(
                        op == Op.LSHR ? a.lshr(b) : a.ashr(b),
                        oversized(b)
                                .or(flag(
                                        instruction,
                                        Flag.EXACT,
                                        a,
                                        () -> a.and(a.like(-1).shl(b).not())
                                                .isZero()
                                                .not())));
            case AND -> Lane.of(a.and(b));
            case OR ->
                Lane.of(
                        a.or(b),
                        flag(
                                instruction,
                                Flag.DISJOINT,
                                a,
                                () -> a.and(b).isZero().not()));
            case XOR -> Lane.of(a.xor(b));
            case ICMP ->
                Lane.of(
                        compare(instruction.relation(), a, b),
                        flag(instruction, Flag.SAMESIGN, a, () -> a.sign().xor(b.sign())));
            case TRUNC -> {
                Term narrow = a.resize(width(instruction));
                yield Lane.of(
                        narrow,
                        flag(
                                        instruction,
                                        Flag.NUW,
                                        a,
                                        () -> narrow.resize(a.width()).ne(a))
                                .or(flag(
                                        instruction,
                                        Flag.NSW,
                                        a,
                                        () -> narrow.resizeSigned(a.width()).ne(a))));
            }
            case ZEXT, PTRTOINT, PTRTOADDR ->
                Lane.of(a.resize(width(instruction)), flag(instruction, Flag.NNEG, a, a::sign));
            case SEXT -> Lane.of(a.resizeSigned(width(instruction)));
            case ABS -> Lane.of(a.abs(), flag(instruction, Flag.EDGE, a, () -> a.eq(a.signedMin())));
            case SMIN -> Lane.of(a.slt(b).ite(a, b));
            case SMAX -> Lane.of(a.slt(b).ite(b, a));
            case UMIN -> Lane.of(a.ult(b).ite(a, b));
            case UMAX -> Lane.of(a.ult(b).ite(b, a));
            case CTPOP -> Lane.of(a.count(Kind.CTPOP));
            case CTLZ, CTTZ ->
                Lane.of(a.count(op == Op.CTLZ ? Kind.CTLZ : Kind.CTTZ), flag(instruction, Flag.EDGE, a, a::isZero));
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
            case CLMUL ->
                Lane.of(IntStream.range(0, a.width())
                        .mapToObj(i -> b.bit(i).ite(a.shl(a.like(i)), a.like(0)))
                        .reduce(a.like(0), Term::xor));
            case SCMP, UCMP -> {
                Term zero = a.owner().constant(width(instruction), 0);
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
                fixedPoint(instruction, in.get(0), in.get(1), scope);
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

    private static int width(Instruction instruction) {
        return instruction.type().scalar().bits();
    }

    private static Term flag(Instruction instruction, Flag flag, Term any, Supplier<Term> violated) {
        return instruction.has(flag) ? violated.get() : any.owner().truth(false);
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

    private static Lane divide(Instruction instruction, Lane dividend, Lane divisor, LaneScope scope) {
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
                        flag(
                                instruction,
                                Flag.EXACT,
                                a,
                                () -> a.apply(remainder, b).isZero().not()));
    }

    private static Term reverse(Term a, int unit) {
        return IntStream.range(0, a.width() / unit)
                .mapToObj(i -> a.extract(i * unit, unit))
                .reduce(Term::concat)
                .orElseThrow();
    }

    /** An inexact result may be rounded either way. Overflow is undefined unless the operation saturates. */
    private static Lane fixedPoint(Instruction instruction, Lane left, Lane right, LaneScope scope) {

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
        Term away = numerator.apply(Kind.SREM, denominator).isZero().not().and(scope.choose(1));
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
