package dev.foldsmith.learn;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an expression costs a reader beyond its size. It is odd where it mixes counts of bits with patterns of them, as
 * {@code ctpop(C1) & W} does, or uses an operator that the fold knows nothing of. Such expressions mostly fit by accident.
 */
final class Oddness implements Enumerator.Cost {
    /** Settles a tie. */
    private static final int SLIGHT = 1;
    /** As much as one more binary operator. */
    private static final int FOREIGN = 2;
    /** A count where a pattern belongs, or the reverse. */
    static final int MISMATCH = 3;

    private static final Set<Op> COUNTING = EnumSet.of(Op.CTLZ, Op.CTTZ, Op.CTPOP);
    private static final Set<Op> SHIFTS = EnumSet.of(Op.SHL, Op.LSHR, Op.ASHR);
    private static final Set<Op> BITWISE = EnumSet.of(Op.AND, Op.OR, Op.XOR);
    private static final Set<Op> SIGNED = EnumSet.of(
            Op.ASHR, Op.SEXT, Op.SMIN, Op.SMAX, Op.SDIV, Op.SREM, Op.ABS, Op.SITOFP, Op.FPTOSI, Op.GETELEMENTPTR);

    /** The operands and the result of these are all counts where one is. */
    private static final Set<Op> KEEPING_UNITS = EnumSet.of(
            Op.ADD, Op.SUB, Op.AND, Op.UREM, Op.UMIN, Op.UMAX, Op.ZEXT, Op.SEXT, Op.TRUNC, Op.SELECT, Op.ICMP);

    private enum Unit {
        COUNT,
        PATTERN,
        EITHER
    }

    private final Set<Value> counts = new HashSet<>();
    private final Set<Op> familiar = EnumSet.noneOf(Op.class);

    private final boolean signed;
    private final int strictness;

    /** For the fold that has these instructions. */
    Oddness(List<Instruction> fold) {
        this(fold, 1);
    }

    /** What is more than slightly odd costs so many times its usual price. */
    Oddness(List<Instruction> fold, int strictness) {
        this.strictness = strictness;
        this.signed = fold.stream()
                .anyMatch(each -> SIGNED.contains(each.op())
                        || each.has(Flag.NSW)
                        || (each.detail() instanceof Relation relation && relation.isSigned()));
        for (Instruction instruction : fold) {
            Op op = instruction.op();
            familiar.add(op);
            familiar.addAll(relatives(op));
            if (COUNTING.contains(op)) {
                counts.add(instruction);
            } else if (SHIFTS.contains(op) || op == Op.FSHL || op == Op.FSHR) {
                counts.add(instruction.operands().getLast());
            }
        }
        for (int known = 0; known < counts.size(); ) {
            known = counts.size();
            fold.stream().filter(each -> KEEPING_UNITS.contains(each.op())).forEach(this::spreadCounts);
        }
    }

    private static List<Op> relatives(Op op) {
        return switch (op) {
            case SDIV, SREM -> List.of(Op.MUL, Op.SDIV, Op.SREM, Op.ABS);
            case UDIV, UREM, UMUL_OVERFLOW -> List.of(Op.MUL, Op.UDIV, Op.UREM);
            case MUL, SMUL_OVERFLOW, GETELEMENTPTR -> List.of(Op.MUL, Op.UDIV, Op.UREM, Op.SDIV, Op.SREM);
            case FADD, FSUB, FMUL, FDIV -> List.of(Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV, Op.FREXP);
            case UMIN, UMAX, USUB_SAT -> List.of(Op.UMIN, Op.UMAX);
            case SMIN, SMAX -> List.of(Op.SMIN, Op.SMAX);
            default -> List.of();
        };
    }

    private void spreadCounts(Instruction instruction) {
        List<Value> alike = Stream.concat(Stream.of(instruction), instruction.operands().stream())
                .filter(value -> !value.type().scalar().equals(Type.BOOL) && !(value instanceof Literal))
                .toList();
        if (alike.stream().anyMatch(counts::contains)) {
            alike.forEach(value -> {
                counts.add(value);
                counts.addAll(value instanceof Value.Aggregate lanes ? lanes.elements() : List.of());
            });
        }
    }

    @Override
    public int of(Expr expr) {
        return expr.cost + priced(ofOperator(expr));
    }

    int priced(int oddness) {
        return oddness < FOREIGN ? oddness : strictness * oddness;
    }

    /** The oddness of all of an expression's operators. */
    int ofWhole(Expr expr) {
        return ofOperator(expr) + expr.operands.stream().mapToInt(this::ofWhole).sum();
    }

    /** The oddness of an expression's last operator alone. */
    int ofOperator(Expr expr) {
        if (expr.operator == null) {
            return 0;
        }
        Op op = expr.operator.op();
        Expr left = expr.operands.getFirst();
        Expr right = expr.operands.getLast();
        int mixed = mixes(left, right) ? MISMATCH : 0;
        int foreign = familiar.contains(op) ? 0 : FOREIGN;
        return switch (op) {
            case CTLZ, CTTZ, CTPOP ->
                (unit(left) == Unit.COUNT ? MISMATCH : 0)
                        + (isPlain(left) ? 0 : FOREIGN)
                        + (op == Op.CTPOP && foreign > 0 ? SLIGHT : 0);
            case SHL, LSHR, ASHR ->
                (unit(right) == Unit.PATTERN ? MISMATCH : 0)
                        + (unit(left) == Unit.COUNT ? FOREIGN : 0)
                        + (op == Op.SHL && isSignBit(left) ? MISMATCH : 0)
                        + (op == Op.ASHR && !signed && !isSignBit(left) ? FOREIGN : 0);
            case SELECT, ZEXT, SEXT ->
                left.operator != null && left.operator.detail() instanceof Relation ? MISMATCH : 0;
            case ADD -> mixed;
            case ICMP ->
                mixed
                        + (expr.operator.detail() instanceof Relation relation && relation.swapped() != relation
                                ? ofOrder(left, right) + (relation.isSigned() ? ofSigned(left, right) : 0)
                                : 0);
            case SUB ->
                mixed
                        + (left.operator == null && left.value() instanceof Literal && unit(right) == Unit.COUNT
                                ? FOREIGN
                                : 0);
            case AND, OR, XOR -> Math.max(mixed, unit(expr) == Unit.COUNT ? SLIGHT : 0);
            case UDIV, SDIV, UREM, SREM ->
                mixed
                        + foreign
                        + (left.symbolic && (right.symbolic || right.isWidth()) ? 0 : FOREIGN)
                        + (op == Op.SDIV || op == Op.SREM ? SLIGHT : 0);
            case MUL, UMIN, UMAX, SMIN, SMAX, ABS, FADD, FSUB, FMUL, FDIV, FREXP -> mixed + foreign;
            default -> 0;
        };
    }

    /** The oddness of comparing two expressions at all. */
    int ofComparison(Expr left, Expr right) {
        return mixes(left, right) ? MISMATCH : 0;
    }

    /** What it adds to ask which is larger. */
    int ofOrder(Expr left, Expr right) {
        boolean signOfRemainder = !right.symbolic
                && left.operator != null
                && (left.operator.op() == Op.UREM || left.operator.op() == Op.SREM);
        return signOfRemainder || isBitwise(left) || isBitwise(right) ? MISMATCH : 0;
    }

    private static boolean isBitwise(Expr expr) {
        if (expr.operator == null) {
            return false;
        }
        Expr left = expr.operands.getFirst();
        Expr right = expr.operands.getLast();
        return (BITWISE.contains(expr.operator.op()) && left.symbolic && right.symbolic)
                || isBitwise(left)
                || isBitwise(right);
    }

    /** What it adds to compare them as signed numbers. */
    int ofSigned(Expr left, Expr right) {
        if (!signed && (hasMask(left) || hasMask(right))) {
            return MISMATCH;
        }
        return unit(left) == Unit.COUNT || unit(right) == Unit.COUNT ? FOREIGN : 0;
    }

    /** Whether it shifts a literal, which gives a pattern of bits and no number with a sign. */
    private static boolean hasMask(Expr expr) {
        return expr.operator != null
                && ((SHIFTS.contains(expr.operator.op()) && !expr.operands.getFirst().symbolic)
                        || expr.operands.stream().anyMatch(Oddness::hasMask));
    }

    private static boolean isSignBit(Expr expr) {
        return expr.operator == null
                && expr.value() instanceof Value.Sized sized
                && sized.kind() == Value.Sized.Kind.SMIN;
    }

    /** What it adds to test their bits against each other. */
    int ofBitTest(Expr left, Expr right) {
        return left.cost > 0 && right.cost > 0 && left.symbolic && right.symbolic ? FOREIGN : 0;
    }

    /** A symbol, but for casts and literal steps such as {@code C1 + 1}. Bits are seldom counted in anything else. */
    private static boolean isPlain(Expr expr) {
        List<Expr> symbolic =
                expr.operands.stream().filter(operand -> operand.symbolic).toList();
        return expr.operator == null
                || (!SHIFTS.contains(expr.operator.op()) && symbolic.size() == 1 && isPlain(symbolic.getFirst()));
    }

    private boolean mixes(Expr left, Expr right) {
        Unit one = unit(left);
        Unit other = unit(right);
        return one != other && one != Unit.EITHER && other != Unit.EITHER;
    }

    private Unit unit(Expr expr) {
        if (!expr.type.isInteger()) {
            return Unit.EITHER;
        } else if (expr.operator == null) {
            return expr.value() instanceof Literal
                    ? Unit.EITHER
                    : expr.isWidth() || counts.contains(expr.value()) ? Unit.COUNT : Unit.PATTERN;
        } else if (COUNTING.contains(expr.operator.op())) {
            return Unit.COUNT;
        } else if (SHIFTS.contains(expr.operator.op())) {
            return Unit.PATTERN;
        }
        Unit first = unit(expr.operands.getFirst());
        return first == Unit.EITHER && expr.operands.size() > 1 ? unit(expr.operands.getLast()) : first;
    }
}
