package dev.foldsmith.analysis;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;

/** What is known of an integer instruction's result, where it is not poison, from what is known of its operands. */
final class Transfer {
    private Transfer() {}

    /** The operands are integers, one at least. */
    static Bits of(Instruction instruction, List<Bits> operands) {
        int width = instruction.type().scalar().bits();
        Bits any = Bits.any(width);
        Bits a = operands.getFirst();
        Bits b = operands.getLast();
        return switch (instruction.op()) {
            case AND ->
                any.withBits(a.zeros().or(b.zeros()), a.ones().and(b.ones()))
                        .unsignedWithin(ZERO, a.umax().min(b.umax()))
                        .sparseIf(a.sparse() || b.sparse());
            case OR ->
                any.withBits(a.zeros().and(b.zeros()), a.ones().or(b.ones()))
                        .unsignedWithin(a.umin().max(b.umin()), any.umax());
            case XOR ->
                b.ones().equals(any.umax())
                        ? not(a)
                        : any.withBits(
                                a.zeros().and(b.zeros()).or(a.ones().and(b.ones())),
                                a.zeros().and(b.ones()).or(a.ones().and(b.zeros())));
            case ADD -> arithmetic(instruction, Op.ADD, a, b).and(carried(a, b, ZERO));
            case SUB -> arithmetic(instruction, Op.SUB, a, b).and(carried(a, not(b), ONE));
            case MUL ->
                arithmetic(instruction, Op.MUL, a, b)
                        .withBits(Bits.mask(a.trailingZeros() + b.trailingZeros()), ZERO)
                        .sparseIf(a.sparse() && b.sparse());
            case SHL, LSHR, ASHR -> b.umin().compareTo(BigInteger.valueOf(width)) >= 0 ? any : shift(instruction, a, b);
            case UDIV ->
                any.unsignedWithin(
                        a.umin().divide(b.umax().max(ONE)),
                        a.umax().divide(b.umin().max(ONE)));
            case SDIV ->
                b.isConstant() && b.smin().signum() > 0
                        ? any.signedWithin(a.smin().divide(b.smin()), a.smax().divide(b.smin()))
                        : any;
            case UREM -> any.unsignedWithin(ZERO, a.umax().min(b.umax().subtract(ONE)));
            case SREM -> {
                BigInteger most = b.smin().abs().max(b.smax().abs()).subtract(ONE);
                yield any.signedWithin(
                        a.smin().min(ZERO).max(most.negate()),
                        a.smax().max(ZERO).min(most));
            }
            case ZEXT -> {
                Bits from = instruction.has(Flag.NNEG) ? a.signedWithin(ZERO, a.smax()) : a;
                yield any.unsignedWithin(from.umin(), from.umax())
                        .withBits(from.zeros(), from.ones())
                        .sparseIf(a.sparse());
            }
            case SEXT ->
                any.signedWithin(a.smin(), a.smax())
                        .withBits(a.zeros(), a.ones())
                        .nonZeroIf(a.isTrue());
            case TRUNC ->
                Bits.wrapping(width, a.umin(), a.umax())
                        .and(Bits.wrapping(width, a.smin(), a.smax()))
                        .withBits(a.zeros(), a.ones())
                        .sparseIf(a.sparse());
            case UMIN -> a.or(b).unsignedWithin(ZERO, a.umax().min(b.umax()));
            case UMAX -> a.or(b).unsignedWithin(a.umin().max(b.umin()), any.umax());
            case SMIN -> a.or(b).signedWithin(any.smin(), a.smax().min(b.smax()));
            case SMAX -> a.or(b).signedWithin(a.smin().max(b.smin()), any.smax());
            case ABS ->
                any.unsignedWithin(
                                a.isTrue() ? ONE : ZERO,
                                a.smin().abs().max(a.smax().abs()))
                        .signedWithin(instruction.has(Flag.EDGE) ? ZERO : any.smin(), any.smax());
            case CTPOP ->
                count(
                        width,
                        Math.max(a.ones().bitCount(), a.isTrue() ? 1 : 0),
                        a.sparse() ? 1 : a.possible().bitCount());
            case CTLZ ->
                count(
                        width,
                        width - a.umax().bitLength(),
                        width - Math.max(a.umin().bitLength(), instruction.has(Flag.EDGE) ? 1 : 0));
            case CTTZ ->
                count(
                        width,
                        a.trailingZeros(),
                        a.ones().signum() > 0
                                ? a.ones().getLowestSetBit()
                                : a.isTrue() || instruction.has(Flag.EDGE) ? width - 1 : width);
            case BSWAP, BITREVERSE -> any.sparseIf(a.sparse()).nonZeroIf(a.isTrue());
            case SCMP, UCMP -> any.signedWithin(ONE.negate(), ONE);
            case UADD_SAT ->
                any.unsignedWithin(
                        a.umin().add(b.umin()).min(any.umax()), a.umax().add(b.umax()));
            case USUB_SAT ->
                any.unsignedWithin(
                        a.umin().subtract(b.umax()), a.umax().subtract(b.umin()).max(ZERO));
            case EXPECT -> a;
            case ICMP ->
                Bits.truth(
                        a.mayBe(instruction.relation(), b),
                        a.mayBe(instruction.relation().negated(), b));
            case SELECT ->
                a.isTrue() ? operands.get(1) : a.isFalse() ? b : operands.get(1).or(b);
            default -> any;
        };
    }

    private static Bits count(int width, int least, int most) {
        return Bits.any(width).unsignedWithin(BigInteger.valueOf(least), BigInteger.valueOf(most));
    }

    private static Bits not(Bits a) {
        BigInteger all = Bits.mask(a.width());
        return new Bits(
                a.width(),
                a.ones(),
                a.zeros(),
                all.xor(a.umax()),
                all.xor(a.umin()),
                a.smax().not(),
                a.smin().not(),
                false);
    }

    /** The bits of a sum at which both operands and the carry are known. */
    private static Bits carried(Bits a, Bits b, BigInteger carry) {
        BigInteger least = a.ones().add(b.ones()).add(carry);
        BigInteger most = a.possible().add(b.possible()).add(carry);
        BigInteger unknown =
                a.possible().xor(a.ones()).or(b.possible().xor(b.ones())).or(least.xor(most));
        return Bits.any(a.width()).withBits(least.not().andNot(unknown), least.andNot(unknown));
    }

    private static Bits arithmetic(Instruction instruction, Op op, Bits a, Bits b) {
        Bits result = Bits.any(a.width());
        for (boolean signed : new boolean[] {false, true}) {
            List<BigInteger> ends = unbounded(op, signed, a, b);
            result = instruction.has(signed ? Flag.NSW : Flag.NUW)
                    ? result.within(signed, ends.getFirst(), ends.getLast())
                    : result.and(Bits.wrapping(a.width(), ends.getFirst(), ends.getLast()));
        }
        return result;
    }

    /** The least and the greatest result of an addition, subtraction or multiplication that doesn't wrap around. */
    private static List<BigInteger> unbounded(Op op, boolean signed, Bits a, Bits b) {
        BinaryOperator<BigInteger> operation =
                op == Op.ADD ? BigInteger::add : op == Op.SUB ? BigInteger::subtract : BigInteger::multiply;
        List<BigInteger> corners = List.of(
                operation.apply(a.min(signed), b.min(signed)), operation.apply(a.min(signed), b.max(signed)),
                operation.apply(a.max(signed), b.min(signed)), operation.apply(a.max(signed), b.max(signed)));
        return List.of(Collections.min(corners), Collections.max(corners));
    }

    /** Whether an addition, subtraction or multiplication may wrap around. */
    static boolean mayOverflow(Op op, boolean signed, Bits a, Bits b) {
        List<BigInteger> ends = unbounded(op, signed, a, b);
        Bits any = Bits.any(a.width());
        return ends.getFirst().compareTo(any.min(signed)) < 0 || ends.getLast().compareTo(any.max(signed)) > 0;
    }

    private static Bits shift(Instruction instruction, Bits a, Bits amount) {
        int width = a.width();
        int least = amount.umin().intValue();
        int most = amount.umax().min(BigInteger.valueOf(width - 1L)).intValue();
        boolean fixed = least == most;
        boolean lossless = !instruction.flags().isEmpty();
        Bits any = Bits.any(width);
        Bits shifted = switch (instruction.op()) {
            case SHL -> {
                BigInteger low = ONE.shiftLeft(least);
                BigInteger high = ONE.shiftLeft(most);
                lossless |= a.umax().bitLength() + most <= width;
                yield arithmetic(instruction, Op.MUL, a, new Bits(width, ZERO, ZERO, low, high, low, high, true))
                        .withBits(Bits.mask(a.trailingZeros() + least), ZERO)
                        .withBits(
                                fixed ? a.zeros().shiftLeft(least) : ZERO,
                                fixed ? a.ones().shiftLeft(least) : ZERO)
                        .sparseIf(a.sparse());
            }
            case LSHR ->
                any.unsignedWithin(a.umin().shiftRight(most), a.umax().shiftRight(least))
                        .sparseIf(a.sparse());
            default ->
                any.signedWithin(
                        a.smin().shiftRight(least).min(a.smin().shiftRight(most)),
                        a.smax().shiftRight(least).max(a.smax().shiftRight(most)));
        };
        boolean right = fixed && instruction.op() != Op.SHL;
        return (right ? shifted.withBits(a.zeros().shiftRight(least), a.ones().shiftRight(least)) : shifted)
                .nonZeroIf(lossless && a.isTrue());
    }
}
