package dev.foldsmith.parametric;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.parametric.Unknowns.Measure;
import dev.foldsmith.parametric.Word.Kind;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The meaning of one integer instruction at a symbolic width, given its operands' bits. It follows {@code
 * semantics.IntegerOps}, to which {@code LoweringAgreementTest} holds it.
 */
final class Operations {
    private final Instruction instruction;
    private final List<Word> in;
    private final Words words;
    private final Word a;
    private final Word b;

    Operations(Instruction instruction, List<Word> in) {
        this.instruction = instruction;
        this.in = in;
        this.a = in.getFirst();
        this.b = in.get(Math.min(1, in.size() - 1));
        this.words = a.owner();
    }

    /** The result, whose width a cast and a three-way comparison need to be told. */
    Word bits(Linear width) {
        return switch (instruction.op()) {
            case ADD, UADD_OVERFLOW, SADD_OVERFLOW -> a.add(b);
            case SUB, USUB_OVERFLOW, SSUB_OVERFLOW -> a.sub(b);
            case MUL, UMUL_OVERFLOW, SMUL_OVERFLOW -> a.mul(b);
            case UDIV -> a.apply(Kind.UDIV, b);
            case SDIV -> a.apply(Kind.SDIV, b);
            case UREM -> a.apply(Kind.UREM, b);
            case SREM -> a.apply(Kind.SREM, b);
            case SHL -> byAmount(a::shl);
            case LSHR -> byAmount(a::lshr);
            case ASHR -> byAmount(a::ashr);
            case AND -> a.and(b);
            case OR -> a.or(b);
            case XOR -> a.xor(b);
            case ICMP -> compare(instruction.relation());
            case TRUNC -> a.trunc(width);
            case ZEXT -> a.zext(width);
            case SEXT -> a.sext(width);
            case ABS -> a.abs();
            case SMIN -> a.slt(b).ite(a, b);
            case SMAX -> a.slt(b).ite(b, a);
            case UMIN -> a.ult(b).ite(a, b);
            case UMAX -> a.ult(b).ite(b, a);
            case CTPOP -> count(Measure.ONES, a);
            case CTLZ -> count(Measure.LEADING_ZEROS, a);
            case CTTZ -> count(Measure.TRAILING_ZEROS, a);
            case BSWAP -> a.apply(Kind.BSWAP);
            case BITREVERSE -> a.apply(Kind.BITREVERSE);
            case FSHL, FSHR -> funnel(in.get(2));
            case SCMP -> threeWay(a.slt(b), width);
            case UCMP -> threeWay(a.ult(b), width);
            case UADD_SAT -> overflows(false).ite(a.like(-1), a.add(b));
            case USUB_SAT -> overflows(false).ite(a.like(0), a.sub(b));
            case SADD_SAT -> overflows(true).ite(extreme(), a.add(b));
            case SSUB_SAT -> overflows(true).ite(extreme(), a.sub(b));
            case USHL_SAT -> overflows(false).ite(a.like(-1), byAmount(a::shl));
            case SSHL_SAT -> overflows(true).ite(extreme(), byAmount(a::shl));
            default -> throw new OutOfReach(instruction.op().keyword());
        };
    }

    /** When the instruction makes poison of operands that are not. */
    Word poison(Word result) {
        return switch (instruction.op()) {
            case ADD, SUB, MUL -> wraps();
            case UDIV -> flag(Flag.EXACT, () -> a.apply(Kind.UREM, b).isZero().not());
            case SDIV -> flag(Flag.EXACT, () -> a.apply(Kind.SREM, b).isZero().not());
            case SHL -> oversized().or(wraps());
            case LSHR, ASHR ->
                oversized()
                        .or(flag(
                                Flag.EXACT, () -> byAmount(k -> a.lshr(k).shl(k).ne(a))));
            case USHL_SAT, SSHL_SAT -> oversized();
            case OR -> flag(Flag.DISJOINT, () -> a.and(b).isZero().not());
            case ICMP -> flag(Flag.SAMESIGN, () -> a.sign().xor(b.sign()));
            case TRUNC ->
                flag(Flag.NUW, () -> result.zext(a.width()).ne(a))
                        .or(flag(Flag.NSW, () -> result.sext(a.width()).ne(a)));
            case ZEXT -> flag(Flag.NNEG, a::sign);
            case ABS -> flag(Flag.EDGE, () -> a.eq(a.signedMin()));
            case CTLZ, CTTZ -> flag(Flag.EDGE, a::isZero);
            default -> words.truth(false);
        };
    }

    /** Whether the exact result of the plain operation does not fit. */
    Word overflows(boolean signed) {
        return switch (instruction.op().base()) {
            case ADD ->
                signed
                        ? a.sign().eq(b.sign()).and(a.sign().xor(a.add(b).sign()))
                        : b.not().ult(a);
            case SUB ->
                signed ? a.sign().xor(b.sign()).and(a.sign().xor(a.sub(b).sign())) : a.ult(b);
            case MUL -> a.productOverflows(b, signed);
            case SHL ->
                signed ? losesSignedBits() : byAmount(k -> a.shl(k).lshr(k).ne(a));
            default -> throw new IllegalStateException(instruction + " cannot overflow");
        };
    }

    private Word wraps() {
        return flag(Flag.NUW, () -> overflows(false)).or(flag(Flag.NSW, () -> overflows(true)));
    }

    private Word flag(Flag flag, Supplier<Word> violated) {
        return instruction.has(flag) ? violated.get() : words.truth(false);
    }

    private Word byAmount(Function<Linear, Word> use) {
        return words.withValue(b, use);
    }

    private Word oversized() {
        return byAmount(k -> words.atLeast(k, a.width()));
    }

    /** The bits that are shifted out, and the one that becomes the sign, must all be as the sign is. */
    private Word losesSignedBits() {
        Word magnitude = a.sign().ite(a.not(), a);
        return byAmount(k -> magnitude.shl(k.plus(1)).lshr(k.plus(1)).ne(magnitude));
    }

    /** The signed limit on the side of the first operand's sign. */
    private Word extreme() {
        return a.sign().ite(a.signedMin(), a.signedMin().not());
    }

    private Word compare(Relation relation) {
        if (relation.less() == relation.greater()) {
            return relation.equal() ? a.eq(b) : a.ne(b);
        }
        Word low = relation.less() == relation.equal() ? b : a;
        Word high = relation.less() == relation.equal() ? a : b;
        Word strict = relation.isSigned() ? low.slt(high) : low.ult(high);
        return relation.equal() ? strict.not() : strict;
    }

    private Word threeWay(Word less, Linear width) {
        Word zero = words.number(width, Linear.ZERO);
        return a.eq(b).ite(zero, less.ite(zero.like(-1), zero.like(1)));
    }

    private Word count(Measure measure, Word word) {
        if (word.isTruth()) {
            return measure == Measure.ONES ? word : word.not();
        }
        return Words.isCases(word)
                ? word.arg(0).ite(count(measure, word.arg(1)), count(measure, word.arg(2)))
                : words.number(word.width(), words.unknowns().of(new Unknowns.Measured(measure, word)));
    }

    private Word funnel(Word by) {
        Linear amount = by.isTruth() ? Linear.ZERO : words.unknowns().of(new Unknowns.Measured(Measure.ROTATION, by));
        Linear left = instruction.op() == Op.FSHL ? amount : a.width().minus(amount);
        return a.shl(left).or(b.lshr(a.width().minus(left)));
    }
}
