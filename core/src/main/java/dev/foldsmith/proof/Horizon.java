package dev.foldsmith.proof;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Estimates up to which width a rule's literals may change its truth. {@code (x << 40) << 40 => 0} holds up to i80, and
 * {@code ctpop(x) <u 65 => true} up to i64, so proofs below those widths say nothing of what lies above. The estimate
 * chooses widths to try and withholds verdicts. Nothing is claimed on its account.
 */
final class Horizon {
    private static final Set<Op> SHIFTS = EnumSet.of(Op.SHL, Op.LSHR, Op.ASHR, Op.FSHL, Op.FSHR);
    private static final Set<Op> COUNTS = EnumSet.of(Op.CTPOP, Op.CTLZ, Op.CTTZ);

    /** Beyond any width, and far from overflowing a sum. */
    private static final BigInteger FAR = BigInteger.valueOf(1 << 20);

    private Horizon() {}

    /** The literal shift amounts together, plus the largest literal: its value where the rule counts bits, else its size. */
    static int of(Rule rule) {
        List<Value> roots = new ArrayList<>(rule.pair().instructions());
        roots.addAll(rule.conditions());
        List<Instruction> instructions = Graph.instructions(roots);
        boolean counts = instructions.stream().anyMatch(each -> COUNTS.contains(each.op()))
                || Graph.all(Value.Sized.class, roots).stream().anyMatch(each -> each.kind() == Value.Sized.Kind.WIDTH);
        int shifts = instructions.stream()
                .filter(each -> SHIFTS.contains(each.op()))
                .flatMap(
                        each -> Graph.all(Literal.class, List.of(each.operands().getLast())).stream())
                .mapToInt(literal -> capped(literal.value().abs()))
                .reduce(0, (sum, amount) -> Math.min(sum + amount, FAR.intValue()));
        int largest = Graph.values(roots).stream()
                .mapToInt(value -> reach(value, counts))
                .max()
                .orElse(0);
        return shifts + largest;
    }

    /** A count that passes through a type of fixed width wraps around where that type ends. */
    private static int reach(Value value, boolean counts) {
        if (value instanceof Literal literal && !literal.type().isFloat()) {
            return counts ? capped(literal.value().abs()) : literal.value().bitLength();
        } else if (value.type().scalar() instanceof Type.Int(int width) && width > 1) {
            return counts ? capped(BigInteger.ONE.shiftLeft(width)) : width;
        }
        return 0;
    }

    private static int capped(BigInteger number) {
        return number.min(FAR).intValue();
    }
}
