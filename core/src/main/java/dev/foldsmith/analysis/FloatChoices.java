package dev.foldsmith.analysis;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Value;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Float arithmetic may choose a NaN's payload, a zero's sign or an approximation. A proof lets the source choose
 * whatever suits the target, so where a choice shows in the result, nothing outside the match may see it too.
 */
public final class FloatChoices {
    private static final Set<Op> BLIND = EnumSet.of(Op.FCMP, Op.FPTOSI, Op.FPTOUI, Op.FPTOSI_SAT, Op.FPTOUI_SAT);

    /** LangRef, Alive2 and processors differ on what these give for two opposite zeros, or for a signalling NaN. */
    private static final Set<Op> DISPUTED = EnumSet.of(Op.MINNUM, Op.MAXNUM, Op.REDUCE_FMIN, Op.REDUCE_FMAX);

    /** These turn the sign of a zero operand into a difference that a comparison sees. */
    private static final Set<Op> AMPLIFYING = EnumSet.of(Op.FDIV, Op.COPYSIGN);

    private final Set<Value> showsPayload = new HashSet<>();
    private final Set<Value> showsZeroSign = new HashSet<>();

    public FloatChoices(Function source) {
        for (Instruction user : source.instructions().reversed()) {
            if (!BLIND.contains(user.op())) {
                showsZeroSign.addAll(user.operands());
                if (!user.type().scalar().isFloat() || user.op() == Op.COPYSIGN || showsPayload.contains(user)) {
                    showsPayload.addAll(user.operands());
                }
            }
        }
    }

    /** Whether the host instruction that one of the source's matched makes a choice that may show. */
    public boolean matter(Instruction pattern, Instruction host) {
        return picksNumber(host)
                || (showsZeroSign.contains(pattern) && picksZero(host))
                || (showsPayload.contains(pattern) && picksPayload(host));
    }

    /** Whether two runs on the same operands may give results that differ in more than a NaN's bits. */
    static boolean picksValue(Instruction host) {
        return picksNumber(host) || picksZero(host);
    }

    static boolean picksPayload(Instruction host) {
        return isFloatOperation(host) && Forms.isUnique(host);
    }

    private static boolean isFloatOperation(Instruction host) {
        return host.op().isPure() && host.type().scalar().isFloat();
    }

    private static boolean picksZero(Instruction host) {
        return isFloatOperation(host) && host.has(Flag.NSZ);
    }

    /** Whether a flag or metadata allows another result without saying which. */
    public static boolean isApproximate(Instruction host) {
        return !Collections.disjoint(host.flags(), Flag.APPROXIMATE)
                || host.resultAttributes().texts(Annotation.Kind.METADATA).anyMatch("!fpmath"::equals);
    }

    private static boolean picksNumber(Instruction host) {
        Op op = host.op();
        return op == Op.FREXP
                || (isFloatOperation(host)
                        && (op == Op.FMULADD
                                || DISPUTED.contains(op)
                                || (AMPLIFYING.contains(op) && host.has(Flag.NSZ))
                                || isApproximate(host)));
    }

    /** Whether an instruction on literals could have another result than this, which its other users might see. */
    static boolean hasOtherResult(Instruction folded, Value result) {
        if (!picksValue(folded) && !picksPayload(folded)) {
            return false;
        }
        List<Literal> numbers = floats(List.of(result));
        return folded.op() == Op.FREXP
                || folded.op() == Op.FMULADD
                || isApproximate(folded)
                || numbers.stream().anyMatch(each -> Double.isNaN(each.real()))
                || (picksZero(folded)
                        && Stream.concat(numbers.stream(), floats(folded.operands()).stream())
                                .anyMatch(each -> each.real() == 0));
    }

    /** Whether the readings of {@code minnum} and its kin may differ on the values of a constant instruction's operands. */
    static boolean isDisputed(Instruction instruction, Stream<Value> operands) {
        List<Literal> numbers = DISPUTED.contains(instruction.op()) ? floats(operands.toList()) : List.of();
        return numbers.stream().anyMatch(FloatClasses::isSignalling)
                || numbers.stream().filter(each -> each.real() == 0).distinct().count() > 1;
    }

    private static List<Literal> floats(List<Value> constants) {
        return Graph.all(Literal.class, constants).stream()
                .filter(literal -> literal.type().isFloat())
                .toList();
    }
}
