package dev.foldsmith.analysis;

import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A condition read as a bound on a value, as {@code x <=u C1} and {@code (x & C1) == 0} are.
 *
 * @param limit the constant side
 * @param gap how far a strict limit lies from the last value that it admits
 */
public record Bound(Value value, Kind kind, Value limit, int gap) {
    /** What the limit says of the value. */
    public enum Kind {
        UNSIGNED_MAX,
        UNSIGNED_MIN,
        SIGNED_MAX,
        SIGNED_MIN,
        ZEROS,
        ONES,
        POSSIBLE_ONES
    }

    /** The readings of a condition. */
    public static List<Bound> of(Value condition) {
        List<Bound> bounds = new ArrayList<>();
        if (condition instanceof Instruction comparison
                && comparison.op() == Op.ICMP
                && comparison.operand(0).type().isInteger()) {
            for (Instruction form : Forms.of(comparison)) {
                Value right = form.operand(1);
                if (right.isConstant()
                        && form.relation() == Relation.EQ
                        && form.operand(0) instanceof Instruction masked) {
                    Forms.of(masked).forEach(each -> ofMask(each, right).ifPresent(bounds::add));
                }
                if (right.isConstant() && form.relation() != Relation.NE) {
                    bounds.add(ofOrder(form.operand(0), form.relation(), right));
                }
            }
        }
        return bounds;
    }

    private static Optional<Bound> ofMask(Instruction masked, Value right) {
        if ((masked.op() != Op.AND && masked.op() != Op.OR)
                || !masked.operand(1).isConstant()) {
            return Optional.empty();
        }
        Value value = masked.operand(0);
        Value mask = masked.operand(1);
        if (mask.equals(right)) {
            return Optional.of(new Bound(value, masked.op() == Op.AND ? Kind.ONES : Kind.POSSIBLE_ONES, mask, 0));
        } else if (masked.op() != Op.AND || !(right instanceof Literal zero && zero.is(0))) {
            return Optional.empty();
        }
        return Optional.of(
                mask instanceof Instruction not
                                && not.op() == Op.XOR
                                && not.operand(1) instanceof Literal ones
                                && ones.is(-1)
                        ? new Bound(value, Kind.POSSIBLE_ONES, not.operand(0), 0)
                        : new Bound(value, Kind.ZEROS, mask, 0));
    }

    /** An equality is read as an unsigned maximum. */
    private static Bound ofOrder(Value value, Relation relation, Value limit) {
        int gap = relation.equal() ? 0 : 1;
        return relation.greater()
                ? new Bound(value, relation.isSigned() ? Kind.SIGNED_MIN : Kind.UNSIGNED_MIN, limit, -gap)
                : new Bound(value, relation.isSigned() ? Kind.SIGNED_MAX : Kind.UNSIGNED_MAX, limit, gap);
    }

    /** The tightest limit that the facts about a match of the value allow. */
    public BigInteger tightest(Value host, Analysis analysis) {
        Bits bits = analysis.bits(host);
        BigInteger edge = switch (kind) {
            case UNSIGNED_MAX -> bits.umax();
            case UNSIGNED_MIN -> bits.umin();
            case SIGNED_MAX -> bits.smax();
            case SIGNED_MIN -> bits.smin();
            case ZEROS -> bits.zeros();
            case ONES -> bits.ones();
            case POSSIBLE_ONES -> bits.possible();
        };
        return edge.add(BigInteger.valueOf(gap));
    }
}
