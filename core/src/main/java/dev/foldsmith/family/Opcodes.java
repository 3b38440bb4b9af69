package dev.foldsmith.family;

import static dev.foldsmith.ir.Op.ADD;
import static dev.foldsmith.ir.Op.AND;
import static dev.foldsmith.ir.Op.ASHR;
import static dev.foldsmith.ir.Op.CEIL;
import static dev.foldsmith.ir.Op.CTLZ;
import static dev.foldsmith.ir.Op.CTTZ;
import static dev.foldsmith.ir.Op.FADD;
import static dev.foldsmith.ir.Op.FDIV;
import static dev.foldsmith.ir.Op.FLOOR;
import static dev.foldsmith.ir.Op.FMUL;
import static dev.foldsmith.ir.Op.FPTOSI;
import static dev.foldsmith.ir.Op.FPTOSI_SAT;
import static dev.foldsmith.ir.Op.FPTOUI;
import static dev.foldsmith.ir.Op.FPTOUI_SAT;
import static dev.foldsmith.ir.Op.FSHL;
import static dev.foldsmith.ir.Op.FSHR;
import static dev.foldsmith.ir.Op.FSUB;
import static dev.foldsmith.ir.Op.LSHR;
import static dev.foldsmith.ir.Op.MAXIMUM;
import static dev.foldsmith.ir.Op.MAXIMUMNUM;
import static dev.foldsmith.ir.Op.MAXNUM;
import static dev.foldsmith.ir.Op.MINIMUM;
import static dev.foldsmith.ir.Op.MINIMUMNUM;
import static dev.foldsmith.ir.Op.MINNUM;
import static dev.foldsmith.ir.Op.OR;
import static dev.foldsmith.ir.Op.REDUCE_AND;
import static dev.foldsmith.ir.Op.REDUCE_FMAX;
import static dev.foldsmith.ir.Op.REDUCE_FMAXIMUM;
import static dev.foldsmith.ir.Op.REDUCE_FMIN;
import static dev.foldsmith.ir.Op.REDUCE_FMINIMUM;
import static dev.foldsmith.ir.Op.REDUCE_OR;
import static dev.foldsmith.ir.Op.REDUCE_SMAX;
import static dev.foldsmith.ir.Op.REDUCE_SMIN;
import static dev.foldsmith.ir.Op.REDUCE_UMAX;
import static dev.foldsmith.ir.Op.REDUCE_UMIN;
import static dev.foldsmith.ir.Op.REDUCE_XOR;
import static dev.foldsmith.ir.Op.SADD_OVERFLOW;
import static dev.foldsmith.ir.Op.SADD_SAT;
import static dev.foldsmith.ir.Op.SCMP;
import static dev.foldsmith.ir.Op.SDIV;
import static dev.foldsmith.ir.Op.SEXT;
import static dev.foldsmith.ir.Op.SHL;
import static dev.foldsmith.ir.Op.SITOFP;
import static dev.foldsmith.ir.Op.SMAX;
import static dev.foldsmith.ir.Op.SMIN;
import static dev.foldsmith.ir.Op.SMUL_OVERFLOW;
import static dev.foldsmith.ir.Op.SREM;
import static dev.foldsmith.ir.Op.SSHL_SAT;
import static dev.foldsmith.ir.Op.SSUB_OVERFLOW;
import static dev.foldsmith.ir.Op.SSUB_SAT;
import static dev.foldsmith.ir.Op.SUB;
import static dev.foldsmith.ir.Op.UADD_OVERFLOW;
import static dev.foldsmith.ir.Op.UADD_SAT;
import static dev.foldsmith.ir.Op.UCMP;
import static dev.foldsmith.ir.Op.UDIV;
import static dev.foldsmith.ir.Op.UITOFP;
import static dev.foldsmith.ir.Op.UMAX;
import static dev.foldsmith.ir.Op.UMIN;
import static dev.foldsmith.ir.Op.UMUL_OVERFLOW;
import static dev.foldsmith.ir.Op.UREM;
import static dev.foldsmith.ir.Op.USHL_SAT;
import static dev.foldsmith.ir.Op.USUB_OVERFLOW;
import static dev.foldsmith.ir.Op.USUB_SAT;
import static dev.foldsmith.ir.Op.XOR;
import static dev.foldsmith.ir.Op.ZEXT;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which operations may stand in each other's place. The operations of a group take and give the same types. */
final class Opcodes {
    static final List<List<Op>> SIGNED_TWINS = List.of(
            List.of(ZEXT, SEXT),
            List.of(LSHR, ASHR),
            List.of(UDIV, SDIV),
            List.of(UREM, SREM),
            List.of(UMIN, SMIN),
            List.of(UMAX, SMAX),
            List.of(UCMP, SCMP),
            List.of(UITOFP, SITOFP),
            List.of(FPTOUI, FPTOSI),
            List.of(UADD_SAT, SADD_SAT),
            List.of(USUB_SAT, SSUB_SAT),
            List.of(USHL_SAT, SSHL_SAT),
            List.of(UADD_OVERFLOW, SADD_OVERFLOW),
            List.of(USUB_OVERFLOW, SSUB_OVERFLOW),
            List.of(UMUL_OVERFLOW, SMUL_OVERFLOW),
            List.of(FPTOUI_SAT, FPTOSI_SAT),
            List.of(REDUCE_UMIN, REDUCE_SMIN),
            List.of(REDUCE_UMAX, REDUCE_SMAX));

    static final List<List<Op>> MIRRORED_TWINS = List.of(
            List.of(UMIN, UMAX),
            List.of(SMIN, SMAX),
            List.of(MINNUM, MAXNUM),
            List.of(MINIMUM, MAXIMUM),
            List.of(MINIMUMNUM, MAXIMUMNUM),
            List.of(FLOOR, CEIL),
            List.of(REDUCE_UMIN, REDUCE_UMAX),
            List.of(REDUCE_SMIN, REDUCE_SMAX),
            List.of(REDUCE_FMIN, REDUCE_FMAX),
            List.of(REDUCE_FMINIMUM, REDUCE_FMAXIMUM));

    static final List<List<Op>> DIVISION_TWINS = List.of(List.of(UDIV, UREM), List.of(SDIV, SREM));

    /** Within a class, any two are exchanged. */
    static final List<List<Op>> CLASSES = List.of(
            List.of(AND, OR, XOR),
            List.of(ZEXT, SEXT),
            List.of(LSHR, ASHR, SHL),
            List.of(ADD, SUB),
            List.of(FSHL, FSHR),
            List.of(CTLZ, CTTZ),
            List.of(UDIV, SDIV),
            List.of(UREM, SREM),
            List.of(UADD_SAT, USUB_SAT),
            List.of(SADD_SAT, SSUB_SAT),
            List.of(UADD_OVERFLOW, USUB_OVERFLOW),
            List.of(SADD_OVERFLOW, SSUB_OVERFLOW),
            List.of(UITOFP, SITOFP),
            List.of(FPTOUI, FPTOSI),
            List.of(FADD, FSUB),
            List.of(FMUL, FDIV),
            List.of(REDUCE_AND, REDUCE_OR, REDUCE_XOR));

    private static final List<Op> EXTREMA = List.of(UMIN, UMAX, SMIN, SMAX);

    private Opcodes() {}

    static boolean isExtremum(Op op) {
        return MIRRORED_TWINS.stream().anyMatch(pair -> pair.contains(op)) && op.arity() == 2;
    }

    /** The other operations of each group that this one is in. */
    static List<Op> siblings(Op op) {
        return Stream.of(CLASSES, SIGNED_TWINS, MIRRORED_TWINS, List.of(EXTREMA))
                .flatMap(List::stream)
                .filter(group -> group.contains(op))
                .flatMap(List::stream)
                .filter(other -> other != op)
                .distinct()
                .toList();
    }

    /** The instruction with its operation's partner in one of the pairs, if it has one. */
    static Instruction exchanged(Instruction node, List<List<Op>> pairs) {
        for (List<Op> pair : pairs) {
            if (pair.contains(node.op())) {
                return as(pair.get(1 - pair.indexOf(node.op())), node);
            }
        }
        return node;
    }

    /** It keeps the flags that the other operation may carry. Attributes describe the old result, and go. */
    static Instruction as(Op op, Instruction node) {
        Set<Flag> flags = new HashSet<>(node.flags());
        flags.retainAll(op.allowedFlags());
        return new Instruction(op, node.type(), node.operands(), flags, node.detail(), List.of());
    }
}
