package dev.foldsmith.search;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import java.math.BigInteger;
import java.util.Optional;

/**
 * Undoes what InstCombine made of a special constant in the target, which hides the general fold: {@code x << 1} is
 * {@code x * 2} where the source multiplies, and {@code x <s 0} is {@code x >u SMAX} where the source has the sign bit.
 */
record Respelling(Rule rule, Op op) {
    static Optional<Respelling> of(Rule rule) {
        Pair shared = Normalize.pair(rule.pair());
        for (Instruction special : shared.target().instructions()) {
            Optional<Instruction> general =
                    shared.source().has(special::equals) ? Optional.empty() : general(special, rule);
            if (general.isPresent()) {
                Function target = Substitution.each(
                                (original, rebuilt) -> original == special ? general.get() : rebuilt)
                        .apply(shared.target());
                return Optional.of(new Respelling(
                                rule.withPair(shared.withTarget(target)),
                                general.get().op()))
                        .filter(found -> !Normalize.isIdentity(found.rule.pair()));
            }
        }
        return Optional.empty();
    }

    private static Optional<Instruction> general(Instruction special, Rule rule) {
        if (special.operands().size() != 2
                || !(special.operand(1) instanceof Literal literal
                        && literal.type().isInteger())) {
            return Optional.empty();
        }
        Type type = literal.type();
        int bits = rule.instanceWidths().resolve(type).bits();
        Value x = special.operand(0);
        Op op = special.op() == Op.SHL ? Op.MUL : special.op() == Op.LSHR ? Op.UDIV : Op.ICMP;
        if (op != Op.ICMP) {
            boolean fits = literal.value().signum() > 0 && literal.value().compareTo(BigInteger.valueOf(bits - 1)) < 0;
            return fits
                            && rule.source().has(each -> each.op() == op && each.operand(1) instanceof Literal)
                            && !rule.source().has(special.op())
                    ? Optional.of(Instruction.of(
                                    op,
                                    x,
                                    Literal.of(
                                            type,
                                            BigInteger.ONE.shiftLeft(
                                                    literal.value().intValue())))
                            .withFlags(special.flags()))
                    : Optional.empty();
        }
        BigInteger sign = BigInteger.ONE.shiftLeft(bits - 1).negate();
        if (bits == 1 || !Graph.all(Literal.class, rule.source().instructions()).contains(Literal.of(type, sign))) {
            return Optional.empty();
        } else if (special.detail() == Relation.SLT && literal.is(0)) {
            return Optional.of(Instruction.compare(Relation.UGT, x, Literal.of(type, sign.not())));
        }
        return special.detail() == Relation.SGT && literal.is(-1)
                ? Optional.of(Instruction.compare(Relation.ULT, x, Literal.of(type, sign)))
                : Optional.empty();
    }

    /** Whether a rule that was learned from this one computes the constant. If not, the special form reads better. */
    boolean paysIn(Rule learned) {
        return learned.target()
                .has(each -> each.op() == op
                        && !each.isConstant()
                        && each.operand(1).isConstant()
                        && !Graph.variables(each.operand(1)).isEmpty());
    }
}
